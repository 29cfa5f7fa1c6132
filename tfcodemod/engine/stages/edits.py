"""Puts the edits of many fixes in one order, and finds the fixes that collide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix
from tfcodemod.source.edit import Edit


def _order(edit: Edit) -> tuple[str, int, bool, int, int]:
    return edit.path, edit.start, edit.end > edit.start, edit.rank, -edit.end


def edits_by_file(findings: Iterable[Finding]) -> dict[str, list[Edit]]:
    """Each import and each identical edit once, ready for `Source.render`."""
    fixes = [finding.fix for finding in findings if finding.fix]
    imports: dict[tuple[str, str], Edit] = {}
    for key, edit in sorted(new for fix in fixes for new in fix.imports):
        imports.setdefault((edit.path, key), edit)
    edits = dict.fromkeys([*((edit, 0) for edit in imports.values()), *_with_depths(fixes)])
    by_file: dict[str, list[Edit]] = {}
    for edit, _ in sorted(edits, key=lambda pair: (_order(pair[0]), pair[1])):
        earlier = by_file.setdefault(edit.path, [])
        if earlier and _follows_deleted_line(edit, earlier[-1]):
            # The line break that the new lines start with has to go in place of the deleted one.
            earlier[-1] = earlier[-1]._replace(end=edit.start)
            edit = edit._replace(text=edit.text[1:])
        earlier.append(edit)
    return by_file


def _with_depths(fixes: Iterable[Fix]) -> Iterator[tuple[Edit, int]]:
    """Where several fixes wrap the same text, the later lie inside, and each closes its own."""
    wraps: dict[tuple[str, int, int], list[tuple[Edit, Edit]]] = {}
    for fix in fixes:
        depths: dict[int, int] = {}
        for place, (first, last) in enumerate(pairwise(fix.edits)):
            is_wrap = first.rank > 0 and last.rank == -1 - first.start and first.start == first.end
            if is_wrap and last.start == last.end:
                around = wraps.setdefault((first.path, first.start, last.end), [])
                around += [(first, last)] * ((first, last) not in around)
                depth = around.index((first, last))
                depths |= {place: depth, place + 1: -depth}
        yield from ((edit, depths.get(place, 0)) for place, edit in enumerate(fix.edits))


def _follows_deleted_line(edit: Edit, deletion: Edit) -> bool:
    """Whether it adds lines after a line that is deleted together with its break."""
    is_at_break = deletion.start < edit.start == edit.end == deletion.end - 1
    return is_at_break and edit.text.startswith("\n") and not deletion.text


def collisions(findings: Sequence[Finding]) -> set[Finding]:
    """The fixes that have to wait, because they touch text that an earlier one replaces."""
    owned = [
        (edit, finding)
        for finding in findings
        if finding.fix
        for edit in (*finding.fix.edits, *(new.edit for new in finding.fix.imports))
    ]
    waiting: set[Finding] = set()
    last: Edit | None = None
    for edit, finding in sorted(owned, key=lambda pair: _order(pair[0])):
        if finding in waiting:
            continue
        if last and last.path == edit.path and edit.start < last.end and edit != last:
            if not _follows_deleted_line(edit, last):
                waiting.add(finding)
        elif edit.end > edit.start:
            last = edit
    return waiting


def shifted(offsets: Sequence[int], edits: Sequence[Edit]) -> list[int]:
    """Where sorted offsets of a text stand after its edits."""
    moved, shift, position = [], 0, 0
    for offset in offsets:
        while position < len(edits) and edits[position].end <= offset:
            shift += len(edits[position].text) - (edits[position].end - edits[position].start)
            position += 1
        is_inside = position < len(edits) and edits[position].start < offset
        moved.append((edits[position].start if is_inside else offset) + shift)
    return moved
