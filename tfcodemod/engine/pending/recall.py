"""Goes on where earlier runs stopped, with the evidence that their edits erased.

Once `print x` has become `print(x)`, nothing shows that `a / b` was Python 2's. The remembered
facts count only for what was there at the time, and not for code that was written since.
"""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import suppress

from tfcodemod.analysis.project.facts import REMEMBERED, Dialect, Doubt, Era, ModuleFacts
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.engine.inventory import Inventory
from tfcodemod.engine.pending.file import (
    Dated,
    Entry,
    Note,
    entries_in,
    text_digest,
    uncommitted_notes,
)
from tfcodemod.errors import FileError, UserError
from tfcodemod.knowledge.eras.linking import Readings
from tfcodemod.knowledge.eras.stated import DIALECTS, Stated
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.source.root import PENDING_FILE

REMARK = " (noted by an earlier run, until this line changes)"


class Memory:
    def __init__(self, files: Inventory, stated: Stated) -> None:
        self._files, self._stated = files, stated
        try:
            self.data = files.data(PENDING_FILE) if files.exists(PENDING_FILE) else None
        except FileError as error:
            raise UserError(f"{PENDING_FILE} {error.cause}.") from None
        self.entries = entries_in(self.data) if self.data is not None else {}
        entries = dict(self.entries)
        for path, earlier in uncommitted_notes(files.root).items():
            entry = entries.get(path, Entry(""))
            entries[path] = entry._replace(notes=(*entry.notes, *earlier))
        self._open: dict[str, Entry] = {}
        for path in entries.keys() & set(files.files):
            with suppress(FileError):
                lines = set(map(str.strip, files.source(path).text.split("\n")))
                notes = tuple(
                    note for note in entries[path].notes if self._stands(path, note, lines)
                )
                if notes or entries[path].proven:
                    self._open[path] = entries[path]._replace(notes=notes)
        self._notes: dict[tuple[str, str, str], list[Note]] = {}
        for path in sorted(self._open.keys() & files.targets):
            for note in self._open[path].notes:
                self._notes.setdefault((path, note.rule, note.code), []).append(note)
        noted = dict.fromkeys(path for path, *_ in self._notes)
        self._documents = {path: Document(files.source(path)) for path in noted}

    def _stands(self, path: str, note: Note, lines: set[str]) -> bool:
        answers = [self._said(path, doubt) for doubt in note.doubts]
        is_denied = all(answers) and answers != [doubt.supposed for doubt in note.doubts]
        return note.code in lines and not is_denied

    def _said(self, path: str, doubt: Doubt) -> str | None:
        era, dialect = self._stated.era(path), self._stated.dialect(path)
        if doubt.supposed in DIALECTS:
            return dialect.value if dialect else doubt.otherwise if era is Era.CURRENT else None
        return era.value if era else None

    def doubts_in(self, path: str) -> tuple[Doubt, ...]:
        """Those about its era, on which the facts that are remembered of a module rested."""
        doubts = (it for note in self._open[path].notes for it in note.doubts)
        standing = (it for it in doubts if it.supposed not in DIALECTS and not self._said(path, it))
        return tuple(dict.fromkeys(standing))

    def _is_unedited(self, path: str) -> bool:
        return self._open[path].digest == text_digest(self._files.data(path))

    @property
    def packages(self) -> dict[str, tuple[str, ...]]:
        return {path: entry.packages for path, entry in self.entries.items() if entry.packages}

    def readings(self, present: Readings) -> Readings:
        proven, supposed = dict(present.proven), dict(present.supposed)
        for path in self._open.keys() & proven.keys():
            entry = self._open[path]
            if proven[path].signs & Sign.CONVERTED:
                continue
            if entry.supposed:
                supposed[path] = self._recalled(path, entry.supposed, supposed[path])
            if entry.proven and self._is_unedited(path):
                proven[path] = self._recalled(path, entry.proven, proven[path])
            elif entry.proven:
                supposed[path] = supposed[path]._replace(doubts=_edited(path, supposed[path]))
            elif entry.supposed:
                supposed[path] = supposed[path]._replace(doubts=(REMEMBERED,))
        return Readings(proven, supposed)

    def _recalled(self, path: str, dated: Dated, present: ModuleFacts) -> ModuleFacts:
        """What the user says now counts for more."""
        fields = dated._asdict()
        fields["signs"] |= present.signs
        fields["doubts"] = tuple(it for it in dated.doubts if not self._said(path, it))
        is_current = self._stated.era(path) is Era.CURRENT
        if self._stated.dialect(path) or is_current:
            del fields["dialect"]
        if self._stated.era(path):
            for name in ("era", "on_v1", "program_eras", "old_libraries", "evidence"):
                del fields[name]
        return present._replace(**fields)

    def vouched(self, findings: Iterable[Finding]) -> list[Finding]:
        """A note lifts the doubts that are newer than it. Memory counts only with a note."""
        kept = []
        for finding in findings:
            notes = self._notes.get(self._key(finding)) if finding.doubts else None
            if notes:
                alike = [note for note in notes if note.message == finding.message] or notes
                doubts = (
                    d for note in alike for d in note.doubts if not self._said(finding.path, d)
                )
                kept.append(dataclasses.replace(finding, doubts=tuple(dict.fromkeys(doubts))))
            elif not finding.needs_a_note:
                kept.append(finding)
        return kept

    def lingering(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """The noted findings that stand, although no rule has found them again."""
        found = set(map(self._key, findings))
        for path, document in self._documents.items():
            lost = (note for note in self._open[path].notes if (path, *note[:2]) not in found)
            is_unedited = self._is_unedited(path)
            yield from _at_their_lines(
                document, [n for n in lost if n.lingers or (is_unedited and n.has_fix)]
            )

    def _key(self, finding: Finding) -> tuple[str, str, str]:
        document = self._documents.get(finding.path)
        return finding.path, finding.rule, code_at(document.text, finding.start) if document else ""


def code_at(text: str, offset: int) -> str:
    end = text.find("\n", offset)
    return text[text.rfind("\n", 0, offset) + 1 : end if end >= 0 else None].strip()


def _edited(path: str, facts: ModuleFacts) -> tuple[Doubt, ...]:
    hints = "it was old when the rest of its program was migrated, and has been edited since"
    era = Era.TF2_KERAS2 if facts.era is Era.UNKNOWN and facts.old_libraries else facts.era
    doubts = [Doubt(path, hints, era.value, Era.CURRENT.value)] * (era is not Era.UNKNOWN)
    if facts.dialect is Dialect.PYTHON2:
        doubts.append(Doubt(path, hints, facts.dialect.value, Dialect.PYTHON3.value))
    return tuple(doubts)


def _at_their_lines(document: Document, notes: list[Note]) -> Iterator[Finding]:
    by_code: dict[str, dict[tuple[str, str], Note]] = {}
    for note in notes:
        by_code.setdefault(note.code, {}).setdefault((note.rule, note.message), note)
    offset = 0
    for line in document.text.split("\n") if notes else ():
        span = offset + len(line) - len(line.lstrip()), offset + len(line.rstrip())
        for note in by_code.get(line.strip(), {}).values():
            details = {"lingers": note.lingers, "rule": note.rule, "doubts": note.doubts}
            yield document.manual(span, note.message + REMARK, **details)
        offset += len(line) + 1
