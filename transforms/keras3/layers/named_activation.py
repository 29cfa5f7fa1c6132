import ast
from collections.abc import Iterator
from functools import lru_cache

from tfcodemod.api import Call, Finding, Kind, Module, rule
from tfcodemod.names.keras import Api, has

from .._arguments import given
from .._origin import family_of
from .._spelling import spelled

_WITHOUT_WEIGHTS = ("ELU", "LeakyReLU", "ReLU", "Softmax")
_MESSAGE = "Keras 3 knows only its own functions by name"


@rule("named-activation", calls={"keras.layers"})
def look_the_name_up(call: Call, module: Module) -> Iterator[Finding]:
    """An activation that is named after a layer, or that the program registers, is passed itself.

    Any other name that Keras 3 lacks stops the program.
    """
    node = given(call, "activation")
    name = module.literal_of(node) if node else None
    if node and not isinstance(name, str):
        texts = (it.name for it in module.values_of(node) if it.kind is Kind.STRING)
        for text in sorted(it for it in texts if it in _WITHOUT_WEIGHTS):
            yield module.manual(node, f"Keras 3 has no activation called `{text}`: pass the layer")
    if not (node and isinstance(name, str)):
        return
    is_lacking = not has(Api.KERAS3, f"keras.activations.{name}")
    if name in _WITHOUT_WEIGHTS:
        text, fix = spelled(module, f"keras.layers.{name}", node)
        yield module.safe(node, _MESSAGE, module.replace(node, f"{text}()"), fix)
    elif "get_custom_objects" in family_of(module).words and (
        is_lacking or name in _registered(module)
    ):
        text, fix = spelled(module, "keras.utils.get_custom_objects", node)
        yield module.safe(node, _MESSAGE, module.wrap(node, f"{text}()[", "]"), fix)
    elif is_lacking:
        yield module.manual(node, f"Keras 3 has no activation called `{name}`: pass the layer")


@lru_cache(maxsize=1)
def _registered(module: Module) -> set[object]:
    statements = map(module.statement_of, module.calls_named("get_custom_objects"))
    names: set[object] = set()
    for node in (it for statement in statements for it in ast.walk(statement)):
        match node:
            case ast.Dict(keys):
                names.update(module.literal_of(it) for it in keys if it)
            case ast.Subscript(slice=key, ctx=ast.Store()):
                names.add(module.literal_of(key))
    return names
