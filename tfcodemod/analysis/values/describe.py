"""Values in words, as the evidence for a finding."""

from tfcodemod.analysis.values.inference import Inference
from tfcodemod.analysis.values.kinds import Kind, Values, kinds_in


def describe(inference: Inference, values: Values) -> str:
    """Such as "a TensorArray, made on line 14"."""
    kinds = sorted(kind.value for kind in kinds_in(values) - {Kind.UNKNOWN})
    if not kinds:
        return "of no known kind"
    text = ("an " if kinds[0][0] in "aeiouI" else "a ") + " or ".join(kinds)
    sites = filter(None, map(inference.site_of, values))
    places = sorted((site.path != inference.home, site.path, site.line) for site in sites)
    if not places:
        return text
    is_elsewhere, path, line = places[0]
    return f"{text}, made on line {line}" + (f" of {path}" if is_elsewhere else "")
