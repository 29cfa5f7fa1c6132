"""The project's own subclasses of Keras's classes."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.classes import library_bases
from tfcodemod.api import Kind, Module
from tfcodemod.names.dotted import last_part

_MODELS = {"Model", "Sequential"}


@lru_cache(maxsize=256)
def keras_bases(module: Module, class_: ast.ClassDef) -> tuple[str, ...]:
    """The canonical names of the classes of Keras and TensorFlow that it derives from."""
    names: list[str] = []
    for value in (value for base in class_.bases for value in module.values_of(base)):
        if value.kind is Kind.CLASS and value.at:
            names += library_bases(module.inference, value.at)
        elif value.kind is Kind.NAME and value.name.startswith(("keras.", "tensorflow.")):
            names.append(value.name)
    return tuple(sorted(names))


def is_layer_name(name: str) -> bool:
    """Of a class. A model is a layer too."""
    last = last_part(name)
    is_of_layers = name.startswith("keras.layers.") and last[0].isupper()
    return (is_of_layers and last not in ("Input", "InputSpec")) or (
        name.startswith("keras.") and last in (*_MODELS, "Layer")
    )


def is_layer_class(module: Module, class_: ast.ClassDef) -> bool:
    return any(map(is_layer_name, keras_bases(module, class_)))


def is_own_layer(module: Module, class_: Ref) -> bool:
    return any(map(is_layer_name, library_bases(module.inference, class_)))


def is_on_layer(node: ast.expr, module: Module) -> bool:
    """Whether it can be a layer or a model, of Keras or of the project."""
    return any(
        it.kind in (Kind.LAYER, Kind.MODEL)
        or (it.kind is Kind.INSTANCE and it.at is not None and is_own_layer(module, it.at))
        for it in module.values_of(node)
    )


def makes_layer(module: Module, call: ast.Call) -> bool:
    """Whether it constructs a layer or a model, of Keras or of the project."""
    return any(
        is_layer_name(it.name)
        if it.kind is Kind.NAME
        else it.kind is Kind.CLASS and it.at is not None and is_own_layer(module, it.at)
        for it in module.values_of(call.func)
    )


def is_model_class(module: Module, class_: ast.ClassDef) -> bool:
    return not {"Model", "Sequential"}.isdisjoint(map(last_part, keras_bases(module, class_)))


def keeps_state(store: ast.Assign, module: Module) -> bool:
    """Whether what it assigns is or holds a layer or a weight."""
    nodes = ast.walk(store.value)
    return any(isinstance(it, ast.Call) and makes_layer(module, it) for it in nodes) or any(
        it.kind in (Kind.LAYER, Kind.MODEL, Kind.VARIABLE) and not it.name.endswith("InputSpec")
        for it in module.values_of(store.value)
    )


def takes_keyword(module: Module, call: ast.Call, name: str) -> bool:
    """Whether the project's own class, which it constructs, has a parameter of this name."""
    classes = (it for it in module.values_of(call.func) if it.kind is Kind.CLASS)
    starts = (
        at for it in classes for at in module.inference.attribute(it, "__init__", module.path)
    )
    return any(it.at and name in module.inference.function(it.at)["positional"] for it in starts)


def methods_of(class_: ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {it.name: it for it in class_.body if isinstance(it, ast.FunctionDef)}


def method_around(module: Module, node: ast.AST) -> tuple[ast.ClassDef, ast.FunctionDef] | None:
    for above in module.ancestors(node):
        owner = module.parent(above)
        if isinstance(above, ast.FunctionDef) and isinstance(owner, ast.ClassDef):
            return owner, above
    return None


def layer_method_around(
    module: Module, node: ast.AST
) -> tuple[ast.ClassDef, ast.FunctionDef] | None:
    found = method_around(module, node)
    return found if found and is_layer_class(module, found[0]) else None


def with_helpers(class_: ast.ClassDef, name: str) -> list[ast.FunctionDef]:
    """A method, and those of its class that it calls, directly or not."""
    methods = methods_of(class_)
    found = [methods[name]] if name in methods else []
    for method in found:
        called = (attribute_of_self(it) for it in ast.walk(method))
        found += [
            methods[it] for it in dict.fromkeys(called) if methods.get(it, method) not in found
        ]
    return found


def attribute_of_self(node: ast.AST | None) -> str:
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
    return ""


def stores_in(root: ast.AST) -> Iterator[tuple[str, ast.Assign]]:
    """Each `self.name = ...`."""
    for node in ast.walk(root):
        for target in node.targets if isinstance(node, ast.Assign) else ():
            if isinstance(node, ast.Assign) and (name := attribute_of_self(target)):
                yield name, node


def is_super_call(node: ast.AST, method: str) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("super")), name)):
            return name == method
    return False
