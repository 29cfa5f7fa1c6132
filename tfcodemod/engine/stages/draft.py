"""The project's text as passes of edits change it, and the way between its offsets."""

import dataclasses
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

from tfcodemod.engine.inventory import Inventory
from tfcodemod.engine.stages.edits import edits_by_file
from tfcodemod.errors import FileError
from tfcodemod.rule.document import Span, line_at
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.rule.fix import Fix
from tfcodemod.source.diff import changed_blocks
from tfcodemod.source.edit import Edit
from tfcodemod.source.text import Source
from tfcodemod.source.write import Change


class _Pass:
    """The edits that one pass made in one file, in order."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.edits = edits
        self._ends = [edit.end for edit in edits]
        growth = (len(edit.text) - (edit.end - edit.start) for edit in edits)
        self._shifts = list(accumulate(growth, initial=0))

    def forward(self, span: Span) -> Span:
        """What is inserted at either end stays outside."""
        start, end = span
        before = bisect_right(self._ends, start)
        is_inside = before < len(self.edits) and self.edits[before].start < start
        new_start = (self.edits[before].start if is_inside else start) + self._shifts[before]
        through = bisect_left(self._ends, end)
        if through < len(self.edits) and self.edits[through].start < end:
            end, through = self._ends[through], through + 1
        return new_start, max(new_start, end + self._shifts[through])

    def reversed(self) -> "_Pass":
        return _Pass(
            [
                Edit(path, start + shift, start + shift + len(text), " " * (end - start))
                for (path, start, end, text, _), shift in zip(
                    self.edits, self._shifts, strict=False
                )
            ]
        )

    def touches(self, span: Span) -> bool:
        after = bisect_right(self._ends, span[0])
        return after < len(self.edits) and self.edits[after].start < span[1]


class Draft:
    """A `version` of a file is the number of passes that have changed it."""

    def __init__(self, files: Inventory) -> None:
        self._files = files
        self._passes: dict[str, list[_Pass]] = {}
        self.contents: dict[str, bytes] = {}
        self.removed: set[str] = set()
        self.failures: list[Problem] = []

    def version(self, path: str) -> int:
        return len(self._passes.get(path, ()))

    def write(self, findings: Sequence[Finding]) -> None:
        """One pass, of fixes that do not collide."""
        for path, edits in edits_by_file(findings).items():
            try:
                before = self._source(path)
                self.contents[path] = before.render(edits)
                self._passes.setdefault(path, []).append(_Pass(edits))
                if before.is_notebook and (rest := _slips(before, edits, self._source(path))):
                    self._passes[path].append(_Pass(rest))
            except (FileError, ValueError) as error:
                self.failures.append(Problem(path, getattr(error, "line", 1), str(error)))
        for finding in findings:
            self.contents.update((p, text.encode()) for p, text in (finding.fix or Fix()).files)
            self.removed.update((finding.fix or Fix()).removed)

    def keep_only(self, paths: Collection[str]) -> None:
        """Takes back all that was done to other files."""
        self._passes = {path: it for path, it in self._passes.items() if path in paths}
        self.contents = {path: it for path, it in self.contents.items() if path in paths}

    def changes(self) -> list[Change]:
        files = self._files
        contents: dict[str, bytes | None] = {**self.contents, **dict.fromkeys(self.removed)}
        changes = (
            Change(path, files.data(path) if files.exists(path) else None, new)
            for path, new in sorted(contents.items())
        )
        return [change for change in changes if change.old != change.new]

    def span_now(self, path: str, span: Span, version: int = 0) -> Span:
        for each in self._passes.get(path, ())[version:]:
            span = each.forward(span)
        return span

    def _is_touched(self, path: str, span: Span, version: int = 0) -> bool:
        for each in self._passes.get(path, ())[version:]:
            if each.touches(span):
                return True
            span = each.forward(span)
        return False

    def has_rewritten(self, finding: Finding, versions: dict[str, int]) -> bool:
        """Whether other fixes have changed all the text that this one would."""
        edits = (finding.fix or Fix()).edits
        places = ((it.path, (it.start, it.end), versions.get(it.path, 0)) for it in edits)
        return bool(edits) and all(self._is_touched(*place) for place in places)

    def carried(self, finding: Finding, versions: dict[str, int]) -> Finding | None:
        """With its edits at their places in the present text. None if any of that was rewritten."""
        fix = finding.fix or Fix()
        edits = [*fix.edits, *(new.edit for new in fix.imports)]
        if all(self.version(edit.path) == versions.get(edit.path, 0) for edit in edits):
            return finding
        moved = {}
        for edit in edits:
            place = edit.path, (edit.start, edit.end), versions.get(edit.path, 0)
            if self._is_touched(*place):
                return None
            start, end = self.span_now(*place)
            moved[edit] = edit._replace(start=start, end=end)
        imports = tuple(new._replace(edit=moved[new.edit]) for new in fix.imports)
        fix = dataclasses.replace(
            fix, edits=tuple(map(moved.__getitem__, fix.edits)), imports=imports
        )
        return dataclasses.replace(finding, fix=fix)

    def in_users_text(self, path: str, findings: Iterable[Finding]) -> list[Finding]:
        """Findings in the present text of one file, at the places that they come from."""
        backwards = [each.reversed() for each in reversed(self._passes.get(path, ()))]
        source, placed = self._files.source(path), []
        for finding in findings:
            span = finding.start, finding.end
            for each in backwards:
                span = each.forward(span)
            placed.append(_at(finding, span, source))
        return placed

    def all_in_users_text(self, findings: Iterable[Finding]) -> list[Finding]:
        by_path: dict[str, list[Finding]] = {}
        for finding in findings:
            by_path.setdefault(finding.path, []).append(finding)
        return [
            finding
            for path, own in by_path.items()
            for finding in (self.in_users_text(path, own) if path in self._passes else own)
        ]

    def in_new_text(self, findings: Iterable[Finding]) -> list[Finding]:
        """Findings in the user's text, at the places that they have come to."""
        sources: dict[str, Source] = {}
        placed = []
        for finding in findings:
            if (path := finding.path) in self._passes:
                sources[path] = sources.get(path) or self._source(path)
                span = self.span_now(path, (finding.start, finding.end))
                finding = _at(finding, span, sources[path])
            placed.append(finding)
        return placed

    def _source(self, path: str) -> Source:
        return self._files.source(path, self.contents.get(path))


def _slips(before: Source, edits: Sequence[Edit], after: Source) -> list[Edit]:
    """A notebook puts new lines where they can run, and ends each cell in its own way."""
    text, pieces, done = before.unmasked_text, [], 0
    for edit in edits:
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    meant, made = (
        each.splitlines(keepends=True)
        for each in ("".join(pieces) + text[done:], after.unmasked_text)
    )
    starts = list(accumulate(map(len, meant), initial=0))
    return [
        Edit(
            after.path,
            starts[it.old_start],
            starts[it.old_end],
            "".join(made[it.new_start : it.new_end]),
        )
        for it in changed_blocks(meant, made)
    ]


def _at(finding: Finding, span: Span, source: Source) -> Finding:
    start, end = (min(offset, len(source.text)) for offset in span)
    return dataclasses.replace(
        finding,
        start=start,
        end=end,
        place=source.place(start),
        end_place=source.place(end),
        source_line=line_at(source.text, start),
    )
