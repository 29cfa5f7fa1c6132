"""Reads hyperparameter overrides such as `depth=5,widths=[4,2],tied=true`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

_ASSIGNMENT = re.compile(
    r"""(?P<name>[a-zA-Z][\w.]*) (?:\[\s*(?P<index>\d+)\s*\])? \s*=\s*
        (?: (?P<single>[^,\[]*) | \[(?P<several>[^\]]*)\] ) (?:$|,\s*)""",
    re.VERBOSE,
)
_BOOLEANS = {"true": True, "True": True, "false": False, "False": False}


def parse_values(
    values: str, type_map: Mapping[str, type], ignore_unknown: bool = False
) -> dict[str, Any]:
    """Map each name to a value, a list of values or, for `name[index]=`, a dict by index."""
    parsed: dict[Any, Any] = {}
    for assignment in _assignments(values):
        name, index, single, several = assignment.groups()
        if name not in type_map:
            if ignore_unknown:
                continue
            raise ValueError(f"There is no setting called {name} to override")
        if single is not None:
            value = _convert(single, type_map[name], name)
        elif index is None:
            value = [_convert(x, type_map[name], name) for x in re.split("[ ,]", several) if x]
        else:
            raise ValueError(f"{values} puts a whole list into one item of {name}")

        place, key = (parsed, name) if index is None else (parsed.setdefault(name, {}), int(index))
        if not isinstance(place, dict) or key in place:
            raise ValueError(f"{name} is set twice in {values}")
        place[key] = value
    return parsed


def _assignments(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(text):
        assignment = _ASSIGNMENT.match(text, position)
        if assignment is None:
            raise ValueError(f"Expected name=value at {text[position:]!r}")
        yield assignment
        position = assignment.end()


def _convert(text: str, kind: type, name: str) -> Any:
    try:
        if kind is bool:
            return _BOOLEANS[text] if text in _BOOLEANS else bool(int(text))
        return kind(text)
    except ValueError:
        raise ValueError(
            f"{name} holds a {kind.__name__}, and {text!r} does not spell one"
        ) from None
