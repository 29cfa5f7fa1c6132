"""Lays a change out in two columns, with the changed words marked."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from tfcodemod.source.diff import changed_blocks, hunks

_WORD = re.compile(r"\w+|\s+|.")
_LONGEST_LINE = 1000  # A notebook keeps a whole picture on one line.


class Half(NamedTuple):
    number: int
    pieces: list[str]  # Unchanged and changed text, in turn.


class Pair(NamedTuple):
    old: Half | None
    new: Half | None
    changed: bool


def side_by_side(old_text: str, new_text: str) -> list[list[Pair]]:
    """The rows of each hunk."""
    old, new = _lines(old_text), _lines(new_text)

    def same(old_start: int, old_end: int, new_start: int) -> Iterator[Pair]:
        for step, line in enumerate(old[old_start:old_end], start=1):
            pieces = [_clipped(line)]
            yield Pair(Half(old_start + step, pieces), Half(new_start + step, pieces), False)

    shown_hunks = []
    for shown, blocks in hunks(old, new):
        rows: list[Pair] = []
        i, j = shown.old_start, shown.new_start
        for block in blocks:
            rows += same(i, block.old_start, j)
            i, j = block.old_end, block.new_end
            lines = _aligned(range(block.old_start, i), range(block.new_start, j), old, new)
            rows += (_changed(old, new, left, right) for left, right in lines)
        shown_hunks.append([*rows, *same(i, shown.old_end, j)])
    return shown_hunks


def _aligned(
    left: range, right: range, old: list[str], new: list[str]
) -> Iterator[tuple[int | None, int | None]]:
    """Pairs lines in order. Where new lines were added too, the first pair is the most alike."""
    spare = len(right) - len(left)
    if left and spare > 0:
        words = set(_WORD.findall(_clipped(old[left[0]])))
        candidates = right[: spare + 1]
        best = max(candidates, key=lambda j: len(words & set(_WORD.findall(_clipped(new[j])))))
        yield from ((None, j) for j in range(right.start, best))
        right = range(best, right.stop)
    yield from zip_longest(left, right)


def _changed(old: list[str], new: list[str], left: int | None, right: int | None) -> Pair:
    before = [] if left is None else _WORD.findall(_clipped(old[left]))
    after = [] if right is None else _WORD.findall(_clipped(new[right]))
    blocks = changed_blocks(before, after) if before and after else []
    return Pair(
        None if left is None else Half(left + 1, _pieces(before, [b[:2] for b in blocks])),
        None if right is None else Half(right + 1, _pieces(after, [b[2:] for b in blocks])),
        changed=True,
    )


def _pieces(words: list[str], marked: Sequence[tuple[int, int]]) -> list[str]:
    cuts = [0, *(cut for span in marked for cut in span), len(words)]
    return ["".join(words[start:end]) for start, end in pairwise(cuts)]


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _clipped(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
