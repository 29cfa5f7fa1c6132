"""Standalone Keras numbered layers from one. A program that never reads a name does without."""

import re
from typing import Any

from tfcodemod.verify.record import Record, read_record


def numbered_like(old: Record, new: Record) -> Record:
    """`new` with the old names of its variables, if they differ in nothing but that."""
    names = dict(zip(new.variables, old.variables, strict=False))
    is_shifted = all(name in (was, _from_zero(was)) for name, was in names.items())
    if not is_shifted or len(new.variables) != len(old.variables) or [*names] == [*old.variables]:
        return new

    def renamed(part: Any) -> Any:
        if isinstance(part, dict):
            return {
                key: names.get(item, item) if key in ("name", "label") else renamed(item)
                for key, item in part.items()
            }
        return list(map(renamed, part)) if isinstance(part, list) else part

    return read_record(renamed(new.events))


def _from_zero(name: str) -> str:
    return re.sub(r"_(\d+)/", lambda n: "/" if n[1] == "1" else f"_{int(n[1]) - 1}/", name, count=1)
