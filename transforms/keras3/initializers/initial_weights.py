import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, rule, use_support
from tfcodemod.names.dotted import last_part

from .._classes import layer_method_around, makes_layer, takes_keyword

_MESSAGE = "only an `Embedding` still takes `weights`"


@rule("initial-weights", nodes={ast.keyword})
def set_them_once_built(keyword: ast.keyword, module: Module) -> Iterator[Finding]:
    """`weights=` on a layer is set as soon as the layer is built, which Keras 2 did by itself."""
    call = module.parent(keyword)
    if keyword.arg != "weights" or not (isinstance(call, ast.Call) and makes_layer(module, call)):
        return
    name = last_part(module.name_of(call.func))
    if name == "Embedding" or takes_keyword(module, call, "weights"):
        return
    outer = module.parent(call)
    is_copied = isinstance(outer, ast.Call) and "Bidirectional" in module.name_of(outer.func)
    if is_copied or name == "Bidirectional" or layer_method_around(module, call):
        yield module.manual(keyword, f"{_MESSAGE}: call `set_weights` once the model is built")
    else:
        text, fix = use_support(module, "keras_layers.with_weights", call)
        wrapped = module.wrap(call, f"{text}(", f", {module.text_of(keyword.value)})")
        yield module.safe(keyword, _MESSAGE, module.remove_argument(call, keyword), wrapped, fix)
