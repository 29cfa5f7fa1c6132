from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Fix, Module, rule, use_support
from tfcodemod.names.dotted import last_part

from .._arguments import given
from .._origin import family_of
from .._spelling import spelled
from ..training._arguments import passed_to

_MESSAGE = "Keras 3 draws the kernels of this layer several times as wide"
_LAYERS = {"keras.layers.MultiHeadAttention", "keras.layers.EinsumDense"}


@rule("attention-initializer", calls=_LAYERS)
def draw_as_narrow_as_before(call: Call, module: Module) -> Iterator[Finding]:
    """`MultiHeadAttention` and `EinsumDense` start from weights of the size that they had.

    Keras 2 counted a kernel's first axes among both its inputs and its outputs. `--modern` takes
    Keras 3's count.
    """
    family, initializer = family_of(module), given(call, "kernel_initializer")
    if call.name not in _LAYERS or ("load_weights" in family.words and not family.may_train):
        return
    if module.is_modern:
        yield module.remark(call.node.func, _MESSAGE)
    elif initializer:
        yield module.safe(
            initializer, _MESSAGE, passed_to(initializer, "keras_layers.ByShape", module)
        )
    elif call.has_hidden_arguments and "kernel_initializer" in family.keywords | family.strings:
        yield module.manual(call.node, f"{_MESSAGE}: name its `kernel_initializer` here")
    else:
        text, fix = _default_of(call, module)
        added = module.add_argument(call.node, f"kernel_initializer={text}")
        yield module.safe(call.node.func, _MESSAGE, added, fix)


def _default_of(call: Call, module: Module) -> tuple[str, Fix]:
    """Only an attention with a plain output is known to have kernels of three axes."""
    is_open = call.has_hidden_arguments or given(call, "output_shape")
    if is_open or last_part(call.name) == "EinsumDense":
        text, fix = use_support(module, "keras_layers.ByShape", call.node)
        return f"{text}()", fix
    text, fix = spelled(module, "keras.initializers.GlorotUniform", call.node)
    return f"{text}(input_axes=[0, 1], output_axes=[0, 2])", fix
