"""Where values stand in valid JSON text, which the `json` module does not tell."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[^\s,:]")


class Span(NamedTuple):
    start: int
    end: int


def items(text: str, start: int) -> Iterator[Span]:
    """The items of the array at `start`; of an object, its keys and values in turn."""
    position = start + 1
    while (first := _BETWEEN.search(text, position)) and first[0] not in "]}":
        position = _DECODER.raw_decode(text, first.start())[1]
        yield Span(first.start(), position)


def members(text: str, start: int) -> dict[str, Span]:
    """The values of the object at `start`, by key."""
    spans = items(text, start)
    return {json.loads(text[key.start : key.end]): next(spans) for key in spans}
