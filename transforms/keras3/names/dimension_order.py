import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule

from .._arguments import literal
from .._spelling import from_root

_FORMATS = {"tf": '"channels_last"', "th": '"channels_first"'}
_FUNCTIONS = {f"tf_legacy.keras_backend.{it}image_dim_ordering" for it in ("", "set_")}


@rule("dimension-order", calls=_FUNCTIONS)
def name_the_data_format(call: Call, module: Module) -> Iterator[Finding]:
    """`image_dim_ordering()` and its `"tf"` become `image_data_format()` and `"channels_last"`."""
    parent = module.parent(call.node)
    word = parent.comparators[0] if isinstance(parent, ast.Compare) else call.argument(0)
    if word and isinstance(order := literal(word), str) and order in _FORMATS:
        name = call.name.replace("dim_ordering", "data_format")
        text, fix = from_root(module, name, call.node)
        edits = module.replace(call.node.func, text), module.replace(word, _FORMATS[order])
        yield module.safe(call.node, "this is now the data format", edits, fix)
