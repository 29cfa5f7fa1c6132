import ast
import re
from collections.abc import Iterator
from itertools import takewhile

from tfcodemod.analysis.values.kinds import TENSORS, Value, literal_of
from tfcodemod.api import Call, Finding, Kind, Module, rule
from tfcodemod.names.dotted import last_part

from .._classes import is_on_layer, is_own_layer, layer_method_around
from .._spelling import spelled
from .._tables import signature
from .._values import values_of

_MESSAGE = "Keras 3 takes only tensors by position"
_OF_A_MODEL = ("inputs", "training", "mask")
_LAYERS = (Kind.LAYER, Kind.MODEL, Kind.INSTANCE)
_RECURRENT = ("SimpleRNN", "GRU", "LSTM", "Bidirectional")
_RELEASES = ("v2", "keras3")
_TAKES_ANY = re.compile(r"Lookup|Vectorization|Hash|Discretization|Encoding|Normalization$")
_FLAGS = {"training", "is_training", "train"}


@rule("layer-call", nodes={ast.Call})
def name_what_is_no_tensor(node: ast.Call, module: Module) -> Iterator[Finding]:
    """In the call of a layer, what may be no tensor is passed by name: `net(x, training=True)`.

    `model.build(shape)` makes no inner weights in Keras 3, so the model is called on an `Input`.
    """
    if len(node.args) < 2 or module.name_of(node.func) or module.call(node).has_hidden_arguments:
        return
    callees = [it for it in values_of(module, node.func) if it.kind is not Kind.NONE]
    if not any(it.kind in _LAYERS for it in callees):
        if any(it.kind is not Kind.UNKNOWN for it in callees):
            return
    ways = {_parameters(it, module) for it in callees if it.kind is not Kind.UNKNOWN} - {None}
    if not ways and _is_unknown_layer(node, callees, module):
        ways = {tuple(getattr(it, "id", "") for it in node.args)}
        if len(node.args) > 2 or (node.args[1:] and getattr(node.args[1], "id", "") != "training"):
            yield module.manual(node, f"{_MESSAGE}: name the others, if this is a layer")
            return
    kept = min((_places_kept(it) for it in callees if it.kind is Kind.LAYER), default=None)
    first = next(
        (n for n, it in enumerate(node.args) if n and (n == kept or not _is_tensor(it, module))), 0
    )
    if not (ways and first):
        return
    wanted = {way[first : len(node.args)] for way in ways if way is not None}
    names = wanted.pop()
    if wanted or len(names) < len(node.args) - first:
        if any(_is_flag(it, module) for it in node.args):
            yield module.manual(node, f"{_MESSAGE}: name the others")
        return
    pairs = zip(node.args[first:], names, strict=True)
    edits = [module.wrap(module.tree.outer_span(it), f"{name}=", "") for it, name in pairs]
    yield module.safe(node.args[first], _MESSAGE, edits)


def _places_kept(layer: Value) -> int:
    """How many of the arguments of its `call` are where they were."""
    old, new = (signature(f"keras.layers.{last_part(layer.name)}.call", it) for it in _RELEASES)
    pairs = zip(old.positional[1:], new.positional[1:], strict=False) if old and new else ()
    return 1 + len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


@name_what_is_no_tensor.also(nodes={ast.keyword})
def name_the_sequences(keyword: ast.keyword, module: Module) -> Iterator[Finding]:
    call = module.parent(keyword)
    if keyword.arg == "inputs" and isinstance(call, ast.Call):
        layers = (it for it in module.values_of(call.func) if it.kind is Kind.LAYER)
        ways = (signature(f"keras.layers.{last_part(it.name)}.call") for it in layers)
        for name in {it.positional[0] for it in ways if it and it.positional} - {"inputs"}:
            yield module.safe(
                keyword, f"this is now `{name}`", module.rename_keyword(keyword, name)
            )


@name_what_is_no_tensor.also(nodes={ast.Call})
def name_the_initial_state(node: ast.Call, module: Module) -> Iterator[Finding]:
    match node.args:
        case [ast.List([first, *_, _]) | ast.BinOp(ast.List([first]), ast.Add()) as given]:
            layers = (it for it in module.values_of(node.func) if it.kind is Kind.LAYER)
            if any(last_part(it.name) in _RECURRENT for it in layers):
                rest = ", ".join(map(module.text_of, getattr(given, "elts", ())[1:]))
                states = (
                    module.text_of(given.right) if isinstance(given, ast.BinOp) else f"[{rest}]"
                )
                made = f"{module.text_of(first)}, initial_state={states}"
                message = "a recurrent layer no longer takes its state in a list with its input"
                yield module.safe(given, message, module.replace(module.span(given), made))


@name_what_is_no_tensor.also(nodes={ast.Call})
def make_tensors_of_numbers(node: ast.Call, module: Module) -> Iterator[Finding]:
    """Keras 2 did that itself, among the inputs."""
    if not node.args or module.name_of(node.func) or not is_on_layer(node.func, module):
        return
    if Kind.MODEL in module.kinds_of(node.func) or _is_lookup(node.func, module):
        return
    for part in getattr(node.args[0], "elts", node.args[:1]):
        kinds = module.kinds_of(part)
        if kinds and kinds <= {Kind.INT, Kind.FLOAT, Kind.BOOL}:
            text, fix = spelled(module, "keras.ops.convert_to_tensor", part)
            yield module.safe(part, _MESSAGE, module.pass_to(part, text), fix)
        elif kinds == {Kind.STRING} and Kind.INSTANCE in module.kinds_of(node.func):
            yield module.manual(part, f"{_MESSAGE}: pass this by a name of its own")


def _is_lookup(layer: ast.expr, module: Module) -> bool:
    """Such layers take Python's own values still."""
    return any(_TAKES_ANY.search(it.name) for it in module.values_of(layer))


@name_what_is_no_tensor.also(nodes={ast.Assign})
def list_the_states(statement: ast.Assign, module: Module) -> Iterator[Finding]:
    match statement:
        case ast.Assign([ast.Name()], ast.Call() as call):
            callees = [it for it in module.values_of(call.func) if it.kind is not Kind.NONE]
            sites = (it.kind is Kind.LAYER and module.inference.site_of(it) for it in callees)
            if callees and all(
                it and literal_of(it.argument(None, "return_state")) for it in sites
            ):
                message = "a recurrent layer now gives a tuple, which cannot be added to a list"
                yield module.safe(call, message, module.pass_to(call, "list"))


def _parameters(callee: Value, module: Module) -> tuple[str, ...] | None:
    inference = module.inference
    if callee.kind is Kind.MODEL:
        return _OF_A_MODEL
    if callee.kind is Kind.FUNCTION and callee.at:
        return tuple(inference.function(callee.at)["positional"])
    if callee.kind is Kind.LAYER:
        old = signature(f"keras.layers.{last_part(callee.name)}.call", "v2")
        return old.positional if old else ()
    if not (callee.kind is Kind.INSTANCE and callee.at and is_own_layer(module, callee.at)):
        return None
    if any(it.kind is Kind.METHOD for it in inference.attribute(callee, "__call__", module.path)):
        return None
    methods = (it.at for it in inference.attribute(callee, "call", module.path) if it.at)
    found = {tuple(inference.function(at)["positional"][1:]) for at in methods}
    return found.pop() if len(found) == 1 else ()


def _is_unknown_layer(node: ast.Call, callees: list[Value], module: Module) -> bool:
    """Such as an item of a list of blocks, which is handed `training`."""
    is_lost = all(it.kind is Kind.UNKNOWN for it in callees)
    is_flagged = any(getattr(it, "id", "") in _FLAGS for it in node.args[1:])
    return is_lost and is_flagged and layer_method_around(module, node) is not None


def _is_tensor(node: ast.expr, module: Module) -> bool:
    is_none = isinstance(node, ast.Constant) and node.value is None
    return is_none or (
        module.kinds_of(node) <= TENSORS | {Kind.ARRAY} and not _is_flag(node, module)
    )


def _is_flag(node: ast.expr, module: Module) -> bool:
    plain = {Kind.BOOL, Kind.INT, Kind.FLOAT, Kind.STRING}
    return getattr(node, "id", "") in _FLAGS or bool(module.kinds_of(node) & plain)


@name_what_is_no_tensor.also(methods={"build"})
def build_by_calling(call: Call, module: Module) -> Iterator[Finding]:
    shape = call.argument(0, "input_shape")
    receivers = module.values_of(call.receiver)
    if (
        not shape
        and call.is_discarded
        and {last_part(it.name) for it in receivers} == {"Sequential"}
    ):
        message = "it is built already, and Keras 3 would save it without its shape"
        yield module.safe(
            call.node, message, module.remove_statement(module.statement_of(call.node))
        )
    if not shape or ast.unparse(call.receiver).startswith("super("):
        return
    if not any(_builds_nothing(it, module) for it in receivers):
        return
    message = "Keras 3's `build` makes no weights for the layers inside"
    if isinstance(shape, ast.List) and any(
        isinstance(it, ast.Tuple | ast.List) for it in shape.elts
    ):
        yield module.manual(call.node, f"{message}: call the model on a list of `keras.Input`")
    else:
        text, fix = spelled(module, "keras.Input", call.node)
        made = f"{module.text_of(call.receiver)}({text}(batch_shape={module.text_of(shape)}))"
        yield module.safe(call.node, message, module.replace(call.node, made), fix)


def _builds_nothing(value: Value, module: Module) -> bool:
    if not (value.kind is Kind.INSTANCE and value.at and is_own_layer(module, value.at)):
        return False
    own = module.inference.attribute(value, "build", module.path)
    is_model = any(
        it.kind is Kind.LIST for it in module.inference.attribute(value, "layers", module.path)
    )
    return is_model and value.name != "self" and not any(it.kind is Kind.METHOD for it in own)
