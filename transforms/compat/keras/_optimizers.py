"""Whether a module was written for the optimizers that Keras 2.11 replaced."""

from tfcodemod.api import Module

from ._release import Release
from ._successors import keras_name

_OLD_KEYWORDS = {"lr", "decay", "schedule_decay"}
_NEW_KEYWORDS = {"weight_decay", "use_ema", "jit_compile"}
_OLD_METHODS = "get_updates get_gradients _decayed_lr _resource_apply_dense _set_hyper".split()


def has_old_optimizers(module: Module, release: Release) -> bool:
    if release.on_tensorflow_1:
        return False  # `compat.v1` has no others
    usage = module.project.usage(module.path)
    keywords = {
        keyword
        for name, given in usage.keywords.items()
        if keras_name(name).startswith("keras.optimizers.")
        for keyword in given
    }
    if keywords & _NEW_KEYWORDS:
        return False
    if (module.facts.latest_tensorflow or (0, 0)) >= (2, 11):
        keywords.discard("lr")  # The pinned release ran the program, and ignored it.
    outline = module.project.outlines[module.path]
    uses_old_method = any(name in outline.calls or name in outline.members for name in _OLD_METHODS)
    return release.version < (2, 11) or bool(keywords & _OLD_KEYWORDS) or uses_old_method
