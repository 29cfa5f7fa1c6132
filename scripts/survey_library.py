"""Prints the public names of some packages as JSON. Runs on Python 2.7 and 3.

    python scripts/survey_library.py OUTPUT stdlib | PACKAGE...

Each function, class and module has a number, which is the same for all of its names.
"""

import importlib
import inspect
import json
import os
import pkgutil
import platform
import sys
import warnings

# Test suites, programs that start on import, and tools that no project imports.
SKIPPED = set(
    """antigravity conftest distutils ensurepip f2py idlelib lib2to3 encodings pydoc_data setup
    test tests testing this turtledemo externals examples bsddb compiler backends
    sphinxext""".split()
)


def standard_modules():
    home = os.path.dirname(os.__file__)
    folders = [home, os.path.join(home, "lib-dynload"), os.path.join(home, "lib-tk")]
    return {name for _, name, _ in pkgutil.iter_modules(folders)} | set(sys.builtin_module_names)


def modules_under(name):
    last = name.rpartition(".")[2]
    if last in SKIPPED or (last.startswith("_") and last != "__builtin__"):
        return
    try:
        module = importlib.import_module(name)
    except Exception:  # It needs another platform, or a package that is not installed.
        return
    yield name, module
    for _, child, _ in pkgutil.iter_modules(getattr(module, "__path__", [])):
        for found in modules_under(name + "." + child):
            yield found
    for inner, built_in in list(sys.modules.items()):  # such as cv2.dnn, which has no file
        if inner.rpartition(".")[0] == name and built_in and not hasattr(built_in, "__file__"):
            yield inner, built_in


def members(name, module):
    """Leaves out what a module only imported for its own use."""
    exported = getattr(module, "__all__", ())
    for member, value in list(vars(module).items()):
        has_identity = callable(value) or inspect.ismodule(value)
        is_own = getattr(value, "__module__", name) in (name, "_" + name, None)
        is_offered = hasattr(module, "__path__") or is_own
        if inspect.ismodule(value):
            is_offered = value.__name__.startswith(name + ".")
        if type(value).__module__ == "__future__":
            continue
        if member in exported or (is_offered and not member.startswith("_")):
            yield member, id(value) if has_identity else None


def main(output, *packages):
    warnings.simplefilter("ignore")
    is_standard = packages == ("stdlib",)
    roots = standard_modules() if is_standard else packages
    modules = dict(found for root in sorted(roots) for found in modules_under(root))
    modules["builtins"] = importlib.import_module(int.__module__)
    versions = {name: modules[name].__version__ for name in packages if not is_standard}
    survey = {
        "versions": versions or {"python": platform.python_version()},
        "modules": {name: dict(members(name, module)) for name, module in modules.items()},
    }
    with open(output, "w") as file:
        json.dump(survey, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
