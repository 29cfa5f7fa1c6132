"""The evidence that a module was written for Keras 2, or for Keras 3."""

from tfcodemod.analysis.names import canonical, longest_prefix
from tfcodemod.analysis.usage import NO_SIGN, Sign, Usage, era_names

# The string literals that an outline keeps.
TELLING_STRINGS = frozenset({"TF_USE_LEGACY_KERAS", "val_acc"})
_REMOVED_METHODS = {".fit_generator", ".predict_generator", ".evaluate_generator"}


def keras_signs(usage: Usage) -> Sign:
    signs = Sign.SETS_LEGACY_KERAS if "TF_USE_LEGACY_KERAS" in usage.strings else NO_SIGN
    names = {name for name in map(canonical, usage.names) if name.partition(".")[0] == "keras"}
    if not names:
        return signs
    signs |= Sign.KERAS
    keywords = {
        keyword
        for name, given in usage.keywords.items()
        if canonical(name) in names
        for keyword in given
    }
    if any(longest_prefix(name, era_names("keras3_only")) for name in names):
        signs |= Sign.KERAS3
    if (
        any(longest_prefix(name, era_names("keras2_only")) for name in names)
        or _REMOVED_METHODS & usage.keywords.keys()
        or "lr" in keywords
        or "val_acc" in usage.strings
    ):
        signs |= Sign.KERAS2
    if keywords & {"input_shape", "input_dim"}:
        signs |= Sign.KERAS2_STYLE
    return signs
