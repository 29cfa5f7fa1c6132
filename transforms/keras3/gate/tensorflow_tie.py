import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Kind, Module, rule
from tfcodemod.names.dotted import is_under, longest_prefix

from .._arguments import literal
from .._classes import attribute_of_self, layer_method_around, method_around
from .._origin import family_of
from .._tables import words
from .._values import kinds_of
from ..training._receivers import is_of_kind
from ._set_up import leftovers_of

_KEEP_THE_STEPS = {"return_sequences", "TimeDistributed", "MultiHeadAttention"}
_MAY_BE_TENSOR = {Kind.TENSOR, Kind.KERAS_TENSOR}


@rule("tensorflow-tie", nodes={ast.Module})
def list_the_ties(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Each line that still uses TensorFlow keeps the program from running on JAX or PyTorch."""
    leaving = leftovers_of(module).nodes
    used = [
        it
        for it in module.references
        if it.node not in leaving
        if is_under(it.spelled, "tensorflow") or longest_prefix(it.name, words("tied"))
    ]
    mentions = [it for it in used if not it.is_import] or used
    for reference in {it.node.lineno: it for it in mentions[::-1]}.values():
        yield module.tie(reference.node, f"`{reference.spelled}` needs TensorFlow")
    for call in map(module.call, module.calls_named("numpy")):
        if call.method and kinds_of(module, call.receiver) & _MAY_BE_TENSOR:
            yield module.tie(call.node, "only TensorFlow's tensors have `numpy()`")
    for call in map(module.call, module.calls_named("Variable")):
        if call.name == "keras.Variable" and not method_around(module, call.node):
            yield module.tie(call.node, "JAX takes a variable outside a layer for a constant")
    for call in map(module.call, module.flow.calls):
        metric = call.receiver if call.method == "update_state" else call.node.func
        found = attribute_of_self(metric) and layer_method_around(module, metric)
        if found and found[1].name == "call" and is_of_kind(metric, "keras.metrics", module):
            yield module.tie(call.node, "JAX cannot update a metric inside a layer")
    family = family_of(module)
    if family.has_masks and _KEEP_THE_STEPS & (family.keywords | family.words):
        for call in map(module.call, module.calls_named("compile")):
            if (metrics := call.keyword("metrics")) and literal(metrics.value):
                yield module.tie(metrics, "on JAX, a metric counts masked steps in training")
