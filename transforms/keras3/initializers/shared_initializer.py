from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule, use_support

from ...compat.keras._initializers import is_random, is_used_again
from .._arguments import given
from .._origin import family_of

_MESSAGE = "an initializer now gives the same values each time that it is used"


@rule("shared-initializer", calls={"keras.initializers"})
def draw_anew_each_time(call: Call, module: Module) -> Iterator[Finding]:
    """Before TensorFlow 2.10, an initializer of several weights gave each its own values."""
    is_old = module.era.is_tf1 or "draw_weights_from_tensorflow" in family_of(module).words
    if is_old and is_random(call) and not given(call, "seed") and is_used_again(call.node, module):
        if module.is_modern:
            yield module.remark(call.node, _MESSAGE)
        else:
            text, fix = use_support(module, "keras_layers.Fresh", call.node)
            yield module.safe(call.node, _MESSAGE, module.pass_to(call.node, text), fix)
