import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Finding, Kind, Module, rule
from tfcodemod.names.dotted import last_part

from .._classes import (
    attribute_of_self,
    is_layer_class,
    is_on_layer,
    is_super_call,
    keeps_state,
    keras_bases,
    makes_layer,
    methods_of,
    stores_in,
    with_helpers,
)
from .._tables import surveyed, words
from .._values import values_of

_OPEN_BASES = {"Layer", "Model", "Sequential", "Wrapper"}
_PLAIN_BASE = re.compile(r"Dense|Conv(olution)?[123]D|Activation|Dropout|Embedding")
_ONLY_SETTINGS = {"__init__", "get_config", "from_config"}
_HAS_WEIGHTS = re.compile(r"Dense|Conv|Normalization|Embedding|LSTM|GRU|RNN|PReLU|MultiHead")
_ASSIGNS = re.compile(r"assign(_add|_sub)?|set_weights")
_Stop = tuple[ast.AST, str]


@rule("own-layer-limit", nodes={ast.ClassDef})
def stop_at_what_a_layer_cannot_do(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """A layer of the program's own stops it where it relies on how Keras 2 ran it.

    Such are weights made in `call`, and the insides of a built-in layer.
    """
    if is_layer_class(module, class_):
        checks = _of_the_base, _of_attributes, _of_call, _of_build
        for node, why in (stop for check in checks for stop in check(class_, module)):
            yield module.manual(node, why)


@stop_at_what_a_layer_cannot_do.also(nodes={ast.Assign})
def stop_at_late_layers(store: ast.Assign, module: Module) -> Iterator[Finding]:
    match store:
        case ast.Assign([ast.Attribute(owner)], ast.Call() as made) if makes_layer(module, made):
            if ast.unparse(owner) != "self" and is_on_layer(owner, module):
                advice = "Make it in `__init__`, or make a new model"
                yield module.manual(store, f"a layer that is built takes no further one. {advice}")


def _of_the_base(class_: ast.ClassDef, module: Module) -> Iterator[_Stop]:
    methods = methods_of(class_)
    concrete = {last_part(it) for it in keras_bases(module, class_)} - _OPEN_BASES
    calls_it = "call" in methods and any(
        is_super_call(it, "call") for it in ast.walk(methods["call"])
    )
    overridden = methods.keys() - _ONLY_SETTINGS - ({"call"} if calls_it else set())
    if concrete and overridden and not _uses_only_the_surface(class_, concrete):
        yield (
            class_.bases[0],
            f"the insides of `{min(concrete)}` have changed: wrap one in a `Layer`",
        )
    for node in ast.walk(methods["__init__"]) if "__init__" in methods else ():
        if isinstance(node, ast.Call) and is_super_call(node, "__init__"):
            for keyword in node.keywords:
                if keyword.arg in words("keywords that no layer takes"):
                    yield keyword, f"a layer of Keras 3 takes no `{keyword.arg}`"
            for _, store in stores_in(methods["__init__"]):
                if store.lineno < node.lineno and keeps_state(store, module):
                    yield (
                        store,
                        "Keras 3 forgets what is kept before `super().__init__`: move it down",
                    )


def _uses_only_the_surface(class_: ast.ClassDef, bases: set[str]) -> bool:
    """Whether it reads only a plain layer's settings and weights, which are the same."""
    methods = methods_of(class_)
    stored = {name for name, _ in stores_in(class_)}
    read = {*map(attribute_of_self, ast.walk(class_))} - stored - methods.keys() - {""}
    return (
        all(map(_PLAIN_BASE.fullmatch, bases))
        and stored.isdisjoint(("kernel", "embeddings"))  # They are properties now.
        and read <= words("surface of a plain layer")
        and not any(it.startswith("_") and it != "__init__" for it in methods)
    )


def _of_attributes(class_: ast.ClassDef, module: Module) -> Iterator[_Stop]:
    taken = {*surveyed("members")["Layer"]["fixed"].split(), *words("attributes that a layer uses")}
    for name, store in stores_in(class_):
        if name in taken:
            yield store, f"Keras 3 has a use of its own for `{name}`: rename it"
        elif name == "state_size" and "TensorShape" in module.text_of(store.value):
            yield store, "a cell of Keras 3 has flat states: give their sizes as numbers"
        elif any(
            it.kind is Kind.VARIABLE and it.name.startswith("tensorflow.")
            for it in values_of(module, store.value)
        ):
            yield store, "Keras 3 does not track a `tf.Variable`: make it a `keras.Variable`"


def _of_call(class_: ast.ClassDef, module: Module) -> Iterator[_Stop]:
    for method in with_helpers(class_, "call"):
        for node in ast.walk(method):
            if isinstance(node, ast.Call) and _HAS_WEIGHTS.search(module.name_of(node.func)):
                yield node, "Keras 3 allows no new weights in `call`: make the layer in `__init__`"
            elif isinstance(node, ast.Call) and _makes_a_weight(node, module):
                yield node, "Keras 3 allows no new weights in `call`: make this one in `build`"


def _of_build(class_: ast.ClassDef, module: Module) -> Iterator[_Stop]:
    for node in (it for method in with_helpers(class_, "build") for it in ast.walk(method)):
        if isinstance(node, ast.Call) and _ASSIGNS.fullmatch(module.call(node).method):
            yield node, "Keras 3 can lose what `build` assigns: give the weight an initializer"


def _makes_a_weight(call: ast.Call, module: Module) -> bool:
    is_of_keras = module.name_of(call.func) == "keras.Variable"
    return is_of_keras or attribute_of_self(call.func) == "add_weight"
