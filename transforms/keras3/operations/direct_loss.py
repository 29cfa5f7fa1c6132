import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, rule, use_support
from tfcodemod.names.dotted import last_part

from .._origin import family_of
from .._ranks import has_one_unit, ranks_of
from .._spelling import spelled
from ..training._receivers import is_of_kind
from ._places import places_of

_BY_ELEMENT = re.compile(r"mean_\w+_error|cosine_similarity|huber|log_cosh|poisson|binary_accuracy")
_PAIRED = "flat labels against an output of shape `(n, 1)` gave `(n, n)`, and are now paired"


@rule("direct-loss", calls={"keras.losses", "keras.metrics"})
def broadcast_as_before(call: Call, module: Module) -> Iterator[Finding]:
    """A loss that the program calls itself takes what it took: lists, and shapes that broadcast.

    `--modern` has flat labels paired with an output of one unit, as Keras 3 does.
    """
    if len(call.node.args) != 2 or not _BY_ELEMENT.fullmatch(last_part(call.name)):
        return
    labels, output = call.node.args
    places = places_of(module)
    if places.is_in_model(call.node) or places.is_symbolic(output):
        return
    ranks = ranks_of(labels, module), ranks_of(output, module)
    family = family_of(module)
    is_in_doubt = None in ranks[0] and (
        "add_weight" in family.words or has_one_unit(family, module)
    )
    if ranks[0] == ranks[1] != {None} or not (is_in_doubt or ranks[0] == {1}):
        return
    if module.is_modern:
        yield module.remark(call.node, _PAIRED)
    else:
        text, fix = use_support(module, "label_shapes.broadcast", call.node)
        span = module.tree.outer_span(labels)[0], module.tree.outer_span(output)[1]
        yield module.safe(call.node, _PAIRED, module.wrap(span, f"*{text}(", ")"), fix)


@broadcast_as_before.also(nodes={ast.Call})
def make_tensors_of_lists(node: ast.Call, module: Module) -> Iterator[Finding]:
    given = [*node.args[:2], *(it.value for it in node.keywords if it.arg in ("y_true", "y_pred"))]
    if len(given) == 2 and is_of_kind(node.func, "keras.losses", module):
        if Kind.CLASS not in module.kinds_of(node.func):
            for each in (it for it in given if Kind.LIST in module.kinds_of(it)):
                text, fix = spelled(module, "keras.ops.convert_to_tensor", each)
                message = "a loss now takes a list for several outputs"
                yield module.safe(each, message, module.pass_to(each, text), fix)


@broadcast_as_before.also(calls={"keras.losses.binary_crossentropy"})
def stop_at_other_ranks(call: Call, module: Module) -> Iterator[Finding]:
    function = module.scope_of(call.node).node
    names = [it.arg for it in function.args.args] if isinstance(function, ast.FunctionDef) else []
    match call.node.args[:2]:
        case [ast.Name(labels), ast.Subscript(ast.Name(output), ast.Constant(int()))]:
            if names[-2:] == [labels, output]:
                message = "this takes one sample for all, which Keras 3 does not broadcast"
                yield module.manual(call.node, f"{message}: keep its axis, as in `[:1]`")
