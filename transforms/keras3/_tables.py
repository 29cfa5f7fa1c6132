"""Reads the tables of what Keras 2 and Keras 3 take."""

import json
from functools import cache
from typing import Any, NamedTuple

from ..tables import TABLES


class Signature(NamedTuple):
    positional: tuple[str, ...]
    defaults: dict[str, str]  # every named parameter; as source text, and empty where required
    takes_more: bool  # positional arguments
    takes_any: bool  # keywords


@cache
def _file(name: str) -> Any:
    return json.loads((TABLES / f"{name}.json").read_bytes())


def surveyed(section: str) -> Any:
    """A section of the table that is generated from the two releases."""
    return _file("keras_signatures")[section]


def changes(section: str) -> Any:
    """A section of the table of what was found by running both."""
    return _file("keras3_changes")[section]


def operations(section: str) -> Any:
    return _file("keras3_operations")[section]


@cache
def words(section: str) -> frozenset[str]:
    return frozenset(" ".join(changes(section)).split())


@cache
def signature(name: str, release: str = "keras3") -> Signature | None:
    """`release` is `keras3`, `v2` or `v1`. Each has only the rows that differ from the next."""
    order = ("v1", "v2", "keras3")
    rows = (surveyed(it).get(name) for it in order[order.index(release) :])
    parts = next((row for row in rows if row is not None), None)
    if parts is None:
        return None
    named = dict(part.partition("=")[::2] for part in parts if part[0] != "*")
    count = parts.index("*") if "*" in parts else len(named)
    return Signature(tuple(named)[:count], named, "*" in parts, "**" in parts)
