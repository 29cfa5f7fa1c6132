"""Reads what a rule subscribes to. What could never fire is resolved, or else refused."""

import ast
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

from tfcodemod.analysis.project.modules import BUILTINS
from tfcodemod.names.dotted import V1, V2, canonical, is_under
from tfcodemod.rule.finding import Finding

Check = Callable[..., Iterable[Finding]]
_USUAL_ALIASES = {"K": "keras.backend", "np": "numpy", "pd": "pandas", "tf": "tensorflow"}


class Handler(NamedTuple):
    check: Check
    trigger: str
    keys: Collection[Any]


def handlers_for(check: Check, trigger: str, given: Any) -> Iterator[Handler]:
    keys: list[Any] = [given] if isinstance(given, str | type) else list(given)
    if trigger == "nodes":
        keys = [kind for key in keys for kind in _node_classes(key)]
    else:
        for key in keys:
            _check_name(trigger, key)
    if trigger in ("calls", "references"):
        # A name is kept as it is written, too: there are libraries called `tf` and `file`.
        keys = list(dict.fromkeys([*keys, *map(_in_full, keys)]))
        for api in (V1, V2):
            if names := {canonical(key) for key in keys if is_under(key, api)}:
                yield Handler(_only_where(check, on_v1=api == V1), trigger, names)
        keys = list({canonical(k): 0 for k in keys if not (is_under(k, V1) or is_under(k, V2))})
    if keys:
        yield Handler(check, trigger, keys)


def _node_classes(key: object) -> list[type]:
    if not (isinstance(key, type) and issubclass(key, ast.AST)):
        raise ValueError(f"`nodes` takes classes of `ast`, such as ast.For, and not {key!r}")
    is_abstract = not key._fields and key.__subclasses__()
    return (
        [kind for one in key.__subclasses__() for kind in _node_classes(one)]
        if is_abstract
        else [key]
    )


def _check_name(trigger: str, key: object) -> None:
    parts = [key] if trigger == "methods" or not isinstance(key, str) else key.split(".")
    if not all(isinstance(part, str) and part.isidentifier() for part in parts):
        example = "write" if trigger == "methods" else "tensorflow.nn.relu"
        raise ValueError(f"`{trigger}` takes names such as {example!r}, and not {key!r}")


def _in_full(name: str) -> str:
    first = name.partition(".")[0]
    if first in BUILTINS:
        return f"builtins.{name}"
    return _USUAL_ALIASES.get(first, first) + name[len(first) :]


def _only_where(check: Check, on_v1: bool) -> Check:
    """A name under `compat.v1` or `compat.v2` means that API's alone."""

    def filtered(subject: Any, module: Any) -> Iterable[Finding]:
        reference = getattr(subject, "reference", subject)
        return check(subject, module) if reference.on_v1 == on_v1 else ()

    return filtered
