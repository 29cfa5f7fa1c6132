"""Compares two sequences in linear time. `difflib` is quadratic on long, repetitive files."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

CONTEXT_LINES = 3


class Block(NamedTuple):
    """`old[old_start:old_end]` became `new[new_start:new_end]`."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def changed_blocks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Block]:
    """Splits at runs of three equal items, then at single ones, which are more often chance."""
    whole = Block(0, len(old), 0, len(new))
    return [fine for rough in _split(old, new, whole, 3) for fine in _split(old, new, rough, 1)]


def hunks(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[Block, list[Block]]]:
    """Each stretch to show, context included, with the changed blocks in it."""
    groups: list[list[Block]] = []
    for block in changed_blocks(old, new):
        if groups and block.old_start - groups[-1][-1].old_end <= 2 * CONTEXT_LINES:
            groups[-1].append(block)
        else:
            groups.append([block])
    for group in groups:
        first, last = group[0], group[-1]
        above = min(CONTEXT_LINES, first.old_start)
        below = min(CONTEXT_LINES, len(old) - last.old_end)
        old_range = (first.old_start - above, last.old_end + below)
        yield Block(*old_range, first.new_start - above, last.new_end + below), group


def _split(
    old: Sequence[Hashable], new: Sequence[Hashable], within: Block, width: int
) -> Iterator[Block]:
    i, old_end, j, new_end = within
    while i < old_end or j < new_end:
        if i < old_end and j < new_end and old[i] == new[j]:
            i, j = i + 1, j + 1
        else:
            block = _up_to_next_match(old, new, Block(i, old_end, j, new_end), width)
            yield block
            i, j = block.old_end, block.new_end


def _up_to_next_match(
    old: Sequence[Hashable], new: Sequence[Hashable], rest: Block, width: int
) -> Block:
    """Looks ahead on both sides in step, so that the cost is that of the block returned."""
    seen_old: dict[Hashable, int] = {}
    seen_new: dict[Hashable, int] = {}
    for step in range(max(rest.old_end - rest.old_start, rest.new_end - rest.new_start)):
        i, j = rest.old_start + step, rest.new_start + step
        old_key = tuple(old[i : min(i + width, rest.old_end)])
        new_key = tuple(new[j : min(j + width, rest.new_end)])
        if old_key:
            seen_old.setdefault(old_key, i)
        if new_key:
            seen_new.setdefault(new_key, j)
        for key in (old_key, new_key):
            if key in seen_old and key in seen_new:
                return Block(rest.old_start, seen_old[key], rest.new_start, seen_new[key])
    return rest
