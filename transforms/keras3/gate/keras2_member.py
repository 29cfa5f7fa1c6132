import ast
from collections.abc import Iterator
from functools import cache

from tfcodemod.analysis.values.kinds import Value
from tfcodemod.api import Finding, Kind, Module, rule

from .._classes import attribute_of_self, is_own_layer
from .._origin import family_of
from .._tables import surveyed, words
from .._values import PERHAPS_SYMBOLIC, kinds_of, values_of
from ._set_up import leftovers_of

_OF_A_DTYPE = {"base_dtype", "name", "is_floating", "is_integer", "as_numpy_dtype", "min", "max"}


@cache
def _lost(kind: str) -> frozenset[str]:
    names = surveyed("members")[kind]["lost"].split()
    return frozenset(names) - words("members that others answer for")


@cache
def _lost_anywhere() -> frozenset[str]:
    return frozenset().union(*map(_lost, ("Layer", "layers", "tensor", "variable", "metric")))


@rule("keras2-member", nodes={ast.Attribute})
def stop_at_lost_members(node: ast.Attribute, module: Module) -> Iterator[Finding]:
    """A member that Keras 3's layers, models, tensors or weights lack stops the program."""
    name = node.attr
    if name in words("members of keras 2 alone"):
        is_lost = name not in family_of(module).stores or not isinstance(node.ctx, ast.Load)
    elif (
        name in _OF_A_DTYPE and isinstance(node.value, ast.Attribute) and node.value.attr == "dtype"
    ):
        is_lost = any(
            _kind_of(it, module) in ("tensor", "variable")
            for it in values_of(module, node.value.value)
        )
    elif name in ("kernel", "embeddings") and isinstance(node.ctx, ast.Store):
        is_wrapped = attribute_of_self(node.value) == "layer"
        if is_wrapped or Kind.LAYER in kinds_of(module, node.value):
            yield module.manual(node, f"`{name}` can no longer be replaced: `assign` to it")
        return
    elif name in ("activation", "rate") and isinstance(node.ctx, ast.Store):
        if module.era.is_tf1 and kinds_of(module, node.value) == {Kind.LAYER}:
            yield module.manual(
                node, f"a new `{name}` changed no built graph, and now would. Do without it"
            )
        return
    elif name in _lost_anywhere() and isinstance(node.ctx, ast.Load):
        values = values_of(module, node.value)
        if name.endswith("dropout_mask") and all(it.name.endswith("Cell") for it in values):
            return  # Only the layers around cells have lost these.
        kinds = {_kind_of(it, module) for it in values} - {""}
        is_lost = any(name in _lost(it) for it in kinds) and name not in family_of(module).stores
    else:
        return
    if is_lost and not (_may_be_missing(node, module) or node in leftovers_of(module).nodes):
        yield module.manual(node, f"Keras 3 has no `{name}` here. Do without it")


def _may_be_missing(node: ast.Attribute, module: Module) -> bool:
    """A test of the release knows nothing of Keras 3, and so does not count."""
    return module.is_guarded(node) and any(
        isinstance(it, ast.Try) or (isinstance(it, ast.If) and "hasattr" in module.text_of(it.test))
        for it in module.ancestors(node)
    )


@stop_at_lost_members.also(nodes={ast.Subscript})
def stop_at_lost_settings(node: ast.Subscript, module: Module) -> Iterator[Finding]:
    if getattr(node.slice, "value", "") == "batch_input_shape":
        if not family_of(module).words.isdisjoint(("get_config", "to_json")):
            yield module.manual(node, "only an `InputLayer` has this now, as `batch_shape`")


def _kind_of(value: Value, module: Module) -> str:
    """The row of the table."""
    if value.kind is Kind.KERAS_TENSOR:
        return "" if value == PERHAPS_SYMBOLIC else "tensor"
    if value.kind is Kind.VARIABLE:
        return "" if value.name.startswith("tensorflow.") else "variable"
    if value.kind is Kind.INSTANCE and value.at and is_own_layer(module, value.at):
        return "layers"
    if value.kind is Kind.OBJECT and value.name.startswith("keras.metrics."):
        return "metric"
    return "layers" if value.kind in (Kind.LAYER, Kind.MODEL) else ""
