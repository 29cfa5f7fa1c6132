"""Follows symbolic tensors, which Keras 3 keeps out of TensorFlow, through a project."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values import containers
from tfcodemod.analysis.values.classes import library_bases
from tfcodemod.analysis.values.inference import Inference
from tfcodemod.analysis.values.kinds import (
    ANYTHING,
    CONTAINERS,
    UNKNOWN,
    Kind,
    Value,
    Values,
    kinds_in,
)
from tfcodemod.analysis.values.site import Site
from tfcodemod.api import Module
from tfcodemod.knowledge import libraries
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

SYMBOLIC = Value(Kind.KERAS_TENSOR)
PERHAPS_SYMBOLIC = Value(Kind.KERAS_TENSOR, "perhaps")
_TENSOR = Value(Kind.TENSOR)
_OPERATIONS = ("tensorflow.", "keras.backend.", "keras.ops.", "keras.activations.")
_OF_TENSORS = ("keras.losses.", "keras.metrics.", "keras.layers.", f"{SUPPORT_PACKAGE}.keras_ops.")
_GRAPH_ENDS = {"input", "output", "inputs", "outputs"}
_LIST_WEIGHTS = {f"{SUPPORT_PACKAGE}.nested_weights.{it}weights" for it in ("", "standalone_")}
_VARIABLES = {"weights", "trainable_weights", "trainable_variables", "non_trainable_weights"}
_GRADIENTS = ("keras.backend.gradients", f"{SUPPORT_PACKAGE}.keras_tensorflow.gradients")
_LOADERS = re.compile(rf"{SUPPORT_PACKAGE}\.\w+_files\.(load_\w*model|model_from_\w+)")
_DATASETS = re.compile(r"keras\..*_dataset_from_(directory|array)")
_DEEPEST = 3


def _traces(inference: Inference, values: Iterable[Value], depth: int = 0) -> Iterator[Value]:
    """What a tensor that is computed from `values` inherits from them."""
    for value in values:
        if value.kind is Kind.KERAS_TENSOR:
            yield PERHAPS_SYMBOLIC if value == PERHAPS_SYMBOLIC else SYMBOLIC
        elif value.kind is Kind.UNKNOWN:
            yield PERHAPS_SYMBOLIC
        elif value.kind in CONTAINERS and depth < _DEEPEST:
            yield from _traces(inference, containers.item(inference, value, None), depth + 1)


def _inherited(site: Site, only_first: bool) -> set[Value]:
    terms = [*site.positional, *site.keywords.values()]
    found = [set(_traces(site.inference, site.values(term))) for term in terms]
    # An unknown size or axis says little, and an unknown operand says more.
    later = set() if only_first else {SYMBOLIC} & set().union(*found[1:])
    return later.union(*found[:1])


class _Libraries:
    instance = staticmethod(libraries.instance)

    def attribute(self, value: Value, name: str) -> Iterable[Value]:
        if value.kind is Kind.UNKNOWN and name in (*_VARIABLES, "layers", *_GRAPH_ENDS):
            known = libraries.attribute(Value(Kind.MODEL), name)
            return [UNKNOWN] if name == "weights" or name.startswith("input") else known
        return libraries.attribute(value, name)

    def result(self, callee: Value, site: Site) -> Iterable[Value]:
        name = callee.name if callee.kind is Kind.NAME else ""
        if callee.kind in (Kind.LAYER, Kind.MODEL):
            return _inherited(site, True) or [_TENSOR]
        if name == "keras.Variable" or name.endswith(".keras_ops.weight"):
            return [site.made(Kind.VARIABLE, ".add_weight")]
        if _LOADERS.fullmatch(name):
            return [site.made(Kind.MODEL, "keras.models.load_model")]
        if callee.kind is Kind.UNKNOWN and libraries.method_name(site) == "get_layer":
            return [site.made(Kind.LAYER, ".get_layer")]
        if _DATASETS.fullmatch(name) or libraries.method_name(site) == "prefetch":
            return [site.made(Kind.DATASET, name)]
        if libraries.method_name(site) == "as_numpy_iterator":
            return [site.made(Kind.ITERATOR, ".as_numpy_iterator")]
        found = list(libraries.result(callee, site))
        if last_part(name) == "Input":
            return found
        if name in _GRADIENTS and SYMBOLIC in _inherited(site, True):
            return [site.made(Kind.LIST, name, Kind.KERAS_TENSOR)]
        if name.startswith(_OF_TENSORS) and last_part(name).islower():
            return _inherited(site, False) or [_TENSOR]
        if name.startswith(_OPERATIONS):
            if any(it.kind in (Kind.TENSOR, Kind.KERAS_TENSOR) or it.holds for it in found):
                is_sizes = any(it.holds in (Kind.INT, Kind.VARIABLE) for it in found)
                plain = [it for it in found if it.kind is not Kind.KERAS_TENSOR] or [_TENSOR]
                return found if is_sizes else (_inherited(site, False) or plain)
        elif callee.kind in (Kind.UNKNOWN, Kind.OBJECT) and not libraries.method_name(site):
            return [*found, *({SYMBOLIC} & _inherited(site, True))]
        return found


class _Symbolic(Inference):
    def _call(self, ref: Ref, *parts: object) -> Iterator[Value]:
        site = self.site(ref)
        if site.name in _LIST_WEIGHTS:
            for model in site.argument(0):
                yield from self.attribute(model, "weights", ref.path)
            return
        is_layer = all(
            it.kind is Kind.INSTANCE and it.at and library_bases(self, it.at) for it in site.callee
        )
        inherited = _inherited(site, True) if is_layer else set()
        yield from inherited or super()._call(ref, *parts)

    def _operation(self, ref: Ref, operator: str, left: int, right: int) -> Iterator[Value]:
        operands = self._of(ref, left) | self._of(ref, right)
        for value in super()._operation(ref, operator, left, right):
            yield from _as_sure_as(operands, value)

    def _item(self, ref: Ref, base: int, key: int) -> Iterator[Value]:
        for value in super()._item(ref, base, key):
            yield from _as_sure_as(self._of(ref, base), value)

    def _slice(self, ref: Ref, base: int) -> Iterator[Value]:
        for value in super()._slice(ref, base):
            yield from _as_sure_as(self._of(ref, base), value)

    def _unpacked(self, ref: Ref, base: int, position: int) -> Iterator[Value]:
        for value in super()._unpacked(ref, base, position):
            yield from _as_sure_as(self._of(ref, base), value)

    def _parameter(self, ref: Ref, function: int, name: str) -> Iterator[Value]:
        yield from super()._parameter(ref, function, name)
        found = self.function(Ref(ref.path, function))
        if found["owner"] is not None and name in found["positional"][1:]:
            if found["name"] == "compute_mask":
                yield SYMBOLIC
            elif found["name"] == "call" and name == found["positional"][1]:
                for site in self.calls_named("call"):
                    if any(it.at == Ref(ref.path, function) for it in site.callee):
                        yield from {SYMBOLIC} & _inherited(site, True)


def _as_sure_as(sources: Values, value: Value) -> Iterator[Value]:
    symbolic = {it for it in sources if it.kind is Kind.KERAS_TENSOR}
    is_unsure = value.kind is Kind.KERAS_TENSOR and symbolic == {PERHAPS_SYMBOLIC}
    yield PERHAPS_SYMBOLIC if is_unsure else value
    if value.kind is Kind.TENSOR and UNKNOWN in sources:
        yield PERHAPS_SYMBOLIC


@lru_cache(maxsize=1)
def inference_of(module: Module) -> Inference:
    return _Symbolic(module.project, _Libraries(), module.path, module.flow.flow)


def values_of(module: Module, node: ast.AST) -> Values:
    term = module.flow.term_of.get(node)
    return ANYTHING if term is None else inference_of(module).values(Ref(module.path, term))


def kinds_of(module: Module, node: ast.AST) -> frozenset[Kind]:
    return kinds_in(values_of(module, node))


def is_an_input(node: ast.AST, module: Module) -> bool:
    return all(
        it.kind is Kind.KERAS_TENSOR and last_part(it.name) == "Input"
        for it in values_of(module, node) or ANYTHING
    )


def traces_of(module: Module, node: ast.AST) -> set[Value]:
    """`SYMBOLIC` where an expression or an item of it is known to be so, or `PERHAPS_SYMBOLIC`."""
    if isinstance(node, ast.Starred):
        return traces_of(module, node.value)
    if isinstance(node, ast.List | ast.Tuple):
        return set().union(*(traces_of(module, item) for item in node.elts))
    return set(_traces(inference_of(module), values_of(module, node)))
