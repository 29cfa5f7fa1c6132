"""Default keyword arguments for layers, set for the length of a `with` block."""

from __future__ import annotations

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any

_Defaults = dict[str, dict[str, Any]]

# A scope reaches into other projects too, each with its own copy of this package.
_shared = vars(sys.modules.setdefault("_open_arg_scopes", ModuleType("_open_arg_scopes")))
_open_scopes: list[_Defaults] = _shared.setdefault("scopes", [{}])
_scoped_functions: set[str] = _shared.setdefault("functions", set())


def current_arg_scope() -> _Defaults:
    """The defaults now in force, by `arg_scope_func_key`."""
    return _open_scopes[-1]


def arg_scope_func_key(op: Callable[..., Any]) -> str:
    return getattr(op, "_key_op", str(op))


def has_arg_scope(func: Callable[..., Any]) -> bool:
    return arg_scope_func_key(func) in _scoped_functions


def arg_scoped_arguments(func: Callable[..., Any]) -> tuple[str, ...]:
    """The names of the arguments of `func` that have a default."""
    parameters = inspect.signature(func).parameters.values()
    return tuple(each.name for each in parameters if each.default is not each.empty)


def add_arg_scope(func: Callable[..., Any]) -> Callable[..., Any]:
    """Lets `arg_scope` supply the keyword arguments of `func`."""
    package, _, module = str(getattr(func, "__module__", "")).rpartition(".")
    key = f"{module}.{func.__name__}" if package == __package__ else arg_scope_func_key(func)
    _scoped_functions.add(key)

    @functools.wraps(func)
    def with_defaults(*args: Any, **kwargs: Any) -> Any:
        return func(*args, **{**current_arg_scope().get(key, {}), **kwargs})

    vars(with_defaults)["_key_op"] = key
    return with_defaults


@contextlib.contextmanager
def arg_scope(
    list_ops_or_scope: Sequence[Callable[..., Any]] | _Defaults, **kwargs: Any
) -> Iterator[_Defaults]:
    """Adds defaults for the listed functions, or goes back into a scope yielded earlier."""
    if isinstance(list_ops_or_scope, dict):
        if kwargs:
            raise ValueError("A saved arg_scope takes no more arguments")
        defaults = dict(list_ops_or_scope)
    else:
        defaults = dict(current_arg_scope())
        for function in list_ops_or_scope:
            if not has_arg_scope(function):
                raise ValueError(f"An arg_scope cannot reach {function}: wrap it in add_arg_scope")
            key = arg_scope_func_key(function)
            defaults[key] = {**defaults.get(key, {}), **kwargs}
    _open_scopes.append(defaults)
    try:
        yield defaults
    finally:
        _open_scopes.pop()
