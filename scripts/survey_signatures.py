"""Prints the parameters of some packages' public callables as JSON. Runs on Python 3.7 and later.

python -m scripts.survey_signatures OUTPUT PACKAGE...
"""

import inspect
import json
import sys
import warnings

from scripts.survey_library import members, modules_under


def parameters(function):
    """The names that a position can stand for, all names, and whether any other is taken."""
    try:
        found = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    kinds = {each.kind.name for each in found}
    positional = [each.name for each in found if each.kind.name.startswith("POSITIONAL")]
    return {
        "positional": positional + ["*"] * ("VAR_POSITIONAL" in kinds),
        "names": [each.name for each in found if not each.kind.name.startswith("VAR")],
        "is_open": "VAR_KEYWORD" in kinds,
    }


def survey(package):
    callables, classes = {}, {}
    modules = dict(modules_under(package))
    if package == "matplotlib":  # The backends are not walked, since most need a screen.
        modules.update(modules_under("matplotlib.backends.backend_agg"))
    for name, module in modules.items():
        for member, _ in members(name, module):
            value = vars(module)[member]
            if inspect.isfunction(value) or inspect.isclass(value):
                callables[f"{name}.{member}"] = parameters(value)
            if inspect.isclass(value):
                public = (each for each in dir(value) if not each.startswith("_"))
                classes[f"{name}.{member}"] = {
                    each: parameters(inspect.getattr_static(value, each, None)) for each in public
                }
    settings = sorted(getattr(modules[package], "rcParams", ()))
    version = modules[package].__version__
    return {"version": version, "callables": callables, "classes": classes, "settings": settings}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with open(sys.argv[1], "w") as file:
        json.dump({package: survey(package) for package in sys.argv[2:]}, file)
