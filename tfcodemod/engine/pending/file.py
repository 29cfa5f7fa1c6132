"""`.tfcodemod-pending`: what runs have left open, in a file that git carries to every clone."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tfcodemod.analysis.project.facts import Dialect, Doubt, Era, ModuleFacts
from tfcodemod.analysis.project.sign import NO_SIGN, Sign
from tfcodemod.errors import UserError
from tfcodemod.source.root import PENDING_FILE
from tfcodemod.source.state import state_path
from tfcodemod.source.undo.record import digest

FORMAT_VERSION = 1
_ABOUT = "What tfcodemod has yet to migrate. Commit this file; it goes when nothing is left."
_UNCOMMITTED_FILE = "lingering.json"  # where 0.1.0 kept its notes


class Note(NamedTuple):
    """A finding that was left."""

    rule: str
    code: str  # its line, without the indentation
    message: str
    has_fix: bool = False  # it stands while its file is unedited, even if no rule finds it again
    doubts: tuple[Doubt, ...] = ()
    lingers: bool = True  # it stands while its line does


class Dated(NamedTuple):
    """The facts of a module that a migration can erase."""

    era: Era
    on_v1: bool
    dialect: Dialect
    signs: Sign
    program_signs: Sign
    program_eras: frozenset[Era]
    old_libraries: frozenset[str]
    latest_keras: tuple[int, int] | None
    latest_tensorflow: tuple[int, int] | None
    evidence: str
    doubts: tuple[Doubt, ...]

    @staticmethod
    def of(facts: ModuleFacts) -> "Dated":
        return Dated._make(getattr(facts, name) for name in Dated._fields)


class Entry(NamedTuple):
    """Of a file that a run checked, its `notes`. Of one that it did not, both kinds of facts."""

    digest: str
    supposed: Dated | None = None
    proven: Dated | None = None
    notes: tuple[Note, ...] = ()
    packages: tuple[str, ...] = ()  # that its fixes need, and that the pins have yet to get


def text_digest(data: bytes) -> str:
    """A clone can have other line ends."""
    return digest(data.replace(b"\r\n", b"\n"))[:16]


def entries_in(data: bytes) -> dict[str, Entry]:
    try:
        files = _of_this_version(data, PENDING_FILE)["files"]
        return {path: _entry(stored) for path, stored in files.items()}
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise _unreadable(PENDING_FILE, error) from None


def uncommitted_notes(root: Path) -> dict[str, list[Note]]:
    file = state_path(root, _UNCOMMITTED_FILE)
    notes: dict[str, list[Note]] = {}
    try:
        for stored in _of_this_version(file.read_bytes(), file)["findings"]:
            note = Note(str(stored["rule"]), str(stored["code"]), str(stored["message"]))
            notes.setdefault(str(stored["path"]), []).append(note)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise _unreadable(file, error) from None
    return notes


def _of_this_version(data: bytes, file: object) -> Any:
    stored = json.loads(data)
    if stored["version"] != FORMAT_VERSION:
        raise UserError(f"{file} was written by a later tfcodemod. Upgrade, or delete it.")
    return stored


def _unreadable(file: object, error: Exception) -> UserError:
    return UserError(f"Cannot read {file}: {error}. Delete it to go on without it.")


def _entry(stored: Any) -> Entry:
    supposed, proven = (_dated(stored[it]) if it in stored else None for it in ("facts", "proven"))
    notes = tuple(
        Note(
            rule=str(note["rule"]),
            code=str(note["code"]),
            message=str(note["message"]),
            has_fix=bool(note["has_fix"]),
            doubts=_doubts(note),
            lingers=bool(note["lingers"]),
        )
        for note in stored.get("findings", ())
    )
    packages = tuple(map(str, stored.get("packages", ())))
    return Entry(str(stored["digest"]), supposed, proven, notes, packages)


def _doubts(stored: Any) -> tuple[Doubt, ...]:
    return tuple(Doubt(*map(str, doubt)) for doubt in stored.get("doubts", ()))


def _dated(stored: Any) -> Dated:
    def signs(key: str) -> Sign:
        return Sign(sum({Sign.__members__.get(name, NO_SIGN) for name in stored[key].split()}))

    def version(key: str) -> tuple[int, int] | None:
        return (int(stored[key][0]), int(stored[key][1])) if stored[key] else None

    return Dated(
        era=Era(stored["era"]),
        on_v1=bool(stored["on_v1"]),
        dialect=Dialect(stored["dialect"]),
        signs=signs("signs"),
        program_signs=signs("program_signs"),
        program_eras=frozenset(map(Era, stored["program_eras"])),
        old_libraries=frozenset(map(str, stored["old_libraries"])),
        latest_keras=version("latest_keras"),
        latest_tensorflow=version("latest_tensorflow"),
        evidence=str(stored["evidence"]),
        doubts=_doubts(stored),
    )


def as_bytes(entries: Mapping[str, Entry]) -> bytes:
    """A line for each file's facts and for each finding, so that changes to it merge."""
    files = []
    for path, (checksum, supposed, proven, notes, packages) in sorted(entries.items()):
        readings = {"facts": supposed, "proven": proven}
        parts = [f'"digest": "{checksum}"']
        parts += (f'"{key}": {_line(facts)}' for key, facts in readings.items() if facts)
        parts += [f'"packages": {json.dumps(packages)}'] if packages else []
        if notes:
            parts.append('"findings": [\n   {}\n  ]'.format(",\n   ".join(map(_line, notes))))
        files.append(" {}: {{\n  {}\n }}".format(json.dumps(path), ",\n  ".join(parts)))
    head = f'"version": {FORMAT_VERSION}, "about": "{_ABOUT}"'
    return '{{{}, "files": {{\n{}\n}}}}\n'.format(head, ",\n".join(files)).encode()


def _line(record: Note | Dated) -> str:
    fields = {name: _plain(value) for name, value in record._asdict().items() if value != ()}
    return json.dumps(fields)


def _plain(value: object) -> object:
    if isinstance(value, Sign):
        return " ".join(name for name, sign in Sign.__members__.items() if sign & value)
    return sorted(value) if isinstance(value, frozenset) else value
