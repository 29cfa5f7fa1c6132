"""Remembers the findings whose evidence a migration erases, until their lines change.

Once `print x` has become `print(x)`, nothing shows that an undecided `a / b` was Python 2's.
Without this, a second run would report all clear.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tfcodemod.errors import UserError
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.source.state import state_folder, state_path
from tfcodemod.source.write import write_atomically

FORMAT_VERSION = 1
_FILE = "lingering.json"
_REMARK = " (noted by an earlier run, until this line changes)"


class Note(NamedTuple):
    path: str
    rule: str
    message: str
    evidence: str
    code: str  # its line, without the indentation


def load_notes(root: Path) -> list[Note]:
    file = state_path(root, _FILE)
    try:
        stored = json.loads(file.read_bytes())
        if stored["version"] != FORMAT_VERSION:
            raise UserError(f"{file} was written by a later tfcodemod. Upgrade, or delete it.")
        return [Note(*(str(note[name]) for name in Note._fields)) for note in stored["findings"]]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise UserError(f"Cannot read {file}: {error}. Delete it to go on without it.") from None


def remember(root: Path, left: Iterable[Finding], read: Callable[[str], Document]) -> None:
    """Adds to the notes. Old ones stay, since `undo` can bring their lines back."""
    old = load_notes(root)
    notes = sorted({*old, *(_note(found, read(found.path)) for found in left if found.lingers)})
    if notes != old:
        stored = {"version": FORMAT_VERSION, "findings": [note._asdict() for note in notes]}
        try:
            write_atomically(state_folder(root) / _FILE, json.dumps(stored, indent=1).encode())
        except OSError as error:
            cause = f"Cannot write {_FILE}: {error.strerror}. No file was changed."
            raise UserError(cause) from None


def _note(finding: Finding, document: Document) -> Note:
    text = document.text
    start, end = text.rfind("\n", 0, finding.start) + 1, text.find("\n", finding.start)
    code = text[start : end if end >= 0 else None].strip()
    message = finding.message.removesuffix(_REMARK)
    return Note(finding.path, finding.rule, message, finding.evidence, code)


def recalled(
    root: Path, paths: Collection[str], found: Sequence[Finding], read: Callable[[str], Document]
) -> Iterator[Finding]:
    """The noted findings whose lines are still there, and that no rule has found again."""
    notes: dict[str, dict[str, list[Note]]] = {}
    for note in load_notes(root):
        if note.path in paths:
            notes.setdefault(note.path, {}).setdefault(note.code, []).append(note)
    known = {(f.path, f.rule, f.place.line) for f in found} if notes else set()
    for path, by_code in notes.items():
        document, offset = read(path), 0
        for line in document.text.split("\n"):
            start, end = offset + len(line) - len(line.lstrip()), offset + len(line.rstrip())
            for note in by_code.get(line.strip(), ()):
                if (path, note.rule, document.source.place(start).line) not in known:
                    details = {"evidence": note.evidence, "lingers": True, "rule": note.rule}
                    yield document.manual((start, end), note.message + _REMARK, **details)
            offset += len(line) + 1
