"""Gives the project's `set(...)` of strings one order, as in `vocabulary = list(set(words))`.

Python 3 orders it anew in each run, and no hash seed gives 3.7 and 3.11 the same order. Python 2's
order is the same in each run, so a program may depend on it, and it stays.
"""

import abc
import importlib
import sys

from .. import frames
from ..hooks import wrap

MYPY = False
if MYPY:
    from ..hints import Any

_MAKE_SETS = (
    "copy difference intersection symmetric_difference union __and__ __or__ __sub__ __xor__"
)


class _StandsForSet(abc.ABCMeta):
    def __instancecheck__(cls, value):
        # type: (Any) -> bool
        return isinstance(value, set) if cls is _Sorted else type.__instancecheck__(cls, value)


def _iterate(members):
    # type: (Any) -> Any
    is_text = all(isinstance(member, str) for member in set.__iter__(members))
    return iter(sorted(set.__iter__(members))) if is_text else set.__iter__(members)


def _reduce(members):
    # type: (Any) -> Any
    return (set, (list(members),)) if type(members) is _Sorted else set.__reduce__(members)


_Sorted = _StandsForSet("set", (set,), {"__iter__": _iterate, "__reduce__": _reduce})  # type: Any


def install():
    # type: () -> None
    if sys.version_info[0] > 2:
        for name in _MAKE_SETS.split():
            wrap(_Sorted, name, _sorted_result)
        wrap(importlib.import_module("builtins"), "__import__", _import)


def _sorted_result(original, *args):
    # type: (Any, *Any) -> Any
    result = original(*args)
    return result if result is NotImplemented else _Sorted(result)


def _import(original, name, globals=None, *args, **kwargs):
    # type: (Any, str, Any, *Any, **Any) -> Any
    """Libraries keep the real `set`, since they use it as a key and compare types with it."""
    _hand_over(globals or {})
    module = original(name, globals, *args, **kwargs)
    if type(module) is type(sys):
        _hand_over(vars(module))
    return module


def _hand_over(names):
    # type: (Any) -> None
    filename = names.get("__file__")
    if isinstance(filename, str) and frames.project_path(filename):
        names.setdefault("set", _Sorted)
