"""Small functions that Python's standard library has dropped."""

import functools
import importlib.machinery
import importlib.util
import inspect
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

_TRUTH = {
    **dict.fromkeys(("y", "yes", "t", "true", "on", "1"), 1),
    **dict.fromkeys(("n", "no", "f", "false", "off", "0"), 0),
}


class ArgSpec(NamedTuple):
    args: list[str]
    varargs: str | None
    keywords: str | None
    defaults: tuple[Any, ...] | None


def getargspec(func: Callable[..., Any]) -> ArgSpec:
    """As `inspect.getargspec`."""
    full = inspect.getfullargspec(func)
    return ArgSpec(full.args, full.varargs, full.varkw, full.defaults)


def load_source(name: str, pathname: str) -> ModuleType:
    """As `imp.load_source`: runs a file as the module `name`."""
    loader = importlib.machinery.SourceFileLoader(name, pathname)
    spec = importlib.util.spec_from_file_location(name, pathname, loader=loader)
    assert spec
    module = sys.modules.setdefault(name, importlib.util.module_from_spec(spec))
    module.__file__ = pathname
    loader.exec_module(module)
    return module


def strtobool(val: str) -> int:
    """As `distutils.util.strtobool`."""
    if val.lower() not in _TRUTH:
        raise ValueError(f"{val!r} is neither true nor false")
    return _TRUTH[val.lower()]


@functools.total_ordering
class LooseVersion:
    """As in `distutils.version`: compares the numbers and words of any version, in order."""

    def __init__(self, vstring: str) -> None:
        self.vstring = vstring
        parts = re.findall(r"\d+|[a-z]+|[^\d.a-z]+", vstring)
        self.version = [int(part) if part.isdigit() else part for part in parts]

    def __str__(self) -> str:
        return self.vstring

    def __eq__(self, other: object) -> bool:
        return self.version == LooseVersion(str(other)).version

    def __lt__(self, other: "LooseVersion | str") -> bool:
        return self.version < LooseVersion(str(other)).version
