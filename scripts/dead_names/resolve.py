"""Runs in the current environment: reads names from standard input, and writes why each fails."""

import importlib
import importlib.util
import inspect
import json
import sys
import types

_MISSING = object()


def error_of(name: str) -> str:
    """`name` is what an import binds, then a colon and the attributes that are read of it."""
    if " " in name:  # it has to come from one of several star imports
        errors = [error_of(candidate) for candidate in name.split()]
        return max(errors, key="not installed".__eq__) if all(errors) else ""
    imported, _, attributes = name.partition(":")
    module, _, member = imported.rpartition(".")
    top = ".".join(imported.split(".")[: 1 + imported.startswith("google.")])
    try:
        if top not in sys.modules and not importlib.util.find_spec(top):
            return "not installed"
        found = getattr(importlib.import_module(module), member, _MISSING) if module else _MISSING
        if found is _MISSING:
            found = importlib.import_module(imported)
        for part in filter(None, attributes.split(".")):
            if not (inspect.ismodule(found) or inspect.isclass(found)):
                break  # such as FLAGS, whose members a program defines
            found = getattr(found, part)
    except Exception as error:
        return f"{type(error).__name__}: {error}".splitlines()[0][:150]
    return ""


question = json.load(sys.stdin)
# A project can have several copies of the support package.
sys.modules["tf_legacy"] = types.ModuleType("tf_legacy")
sys.modules["tf_legacy"].__path__ = question["support"]
errors = {name: error_of(name) for name in question["names"]}
with open(sys.argv[1], "w", encoding="utf-8") as file:
    json.dump(errors, file)
