"""The types that a project declares for its command-line options."""

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.inference import Inference
from tfcodemod.analysis.values.kinds import UNKNOWN, Kind, Value
from tfcodemod.analysis.values.site import Site

_FLAGS = {"DEFINE_integer": Kind.INT, "DEFINE_float": Kind.FLOAT}
_TYPES = {"?int": Kind.INT, "?float": Kind.FLOAT}


def option_values(inference: Inference, name: str) -> list[Value]:
    """What each flag or argparse option of this name holds."""
    values = []
    for function, kind in _FLAGS.items():
        for site in inference.calls_named(function):
            if _declares(site, name):
                values.append(Value(kind))
    for site in inference.calls_named("add_argument"):
        if _declares(site, name):
            type_ = inference.term(Ref(site.path, site.keywords.get("type", 0)))
            is_known = type_[0] == "name" and type_[1] in _TYPES
            values.append(Value(_TYPES[type_[1]]) if is_known else UNKNOWN)
    return values


def _declares(site: Site, name: str) -> bool:
    naming = [site.keywords["dest"]] if "dest" in site.keywords else site.positional[:2]
    terms = (site.inference.term(Ref(site.path, term)) for term in naming)
    return any(t[0] == "constant" and t[2].lstrip("-").replace("-", "_") == name for t in terms)
