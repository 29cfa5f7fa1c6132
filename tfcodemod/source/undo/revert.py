"""Takes back the last run of the journal."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tfcodemod.errors import FileError
from tfcodemod.source import write
from tfcodemod.source.root import STATE_FOLDER, real_path
from tfcodemod.source.state import project_lock, state_folder
from tfcodemod.source.undo.record import (
    Entry,
    Record,
    clean_up,
    digest,
    digest_if_any,
    load_record,
    record_files,
    save_record,
)
from tfcodemod.source.undo.still_needed import importables, importers


class Undone(NamedTuple):
    restored: list[str]
    removed: list[str]
    failures: list[tuple[str, FileError]]


def undo(root: Path) -> Undone | None:
    """Takes back the last run, or returns None if there is none.

    A file edited since then stays, and its old bytes are set aside. So does what such a file
    imports. Then, and after any other failure, the run stays in the journal, so that `undo` can be
    tried again. While nothing more of it can go, `undo` turns to the run before.
    """
    if not record_files(root):
        return None
    undone = None
    with project_lock(root):
        for file in reversed(record_files(root)):  # Another `undo` may have come first.
            record = load_record(file)
            undone = _take_back(root, file, record)
            if record.ran_at is None or undone.restored or undone.removed or not file.exists():
                break
    return undone


def _take_back(root: Path, file: Path, record: Record) -> Undone:
    ran_at = record.ran_at or file.stat().st_mtime
    reverted: dict[str, bytes | None] = {}
    failures: dict[str, FileError] = {}
    unwritable: list[str] = []

    def revert(entries: Iterable[Entry]) -> None:
        for entry in entries:
            try:
                if _revert(root, entry):
                    reverted[entry.path] = entry.old
            except FileError as error:
                failures[entry.path] = error
            except OSError as error:
                failures[entry.path] = FileError(f"cannot be restored: {error.strerror}")
                unwritable.append(entry.path)

    packages = importables(root, record.entries)
    deferred = {entry for entries in packages.values() for entry in entries}
    revert(entry for entry in reversed(record.entries) if entry not in deferred)
    edited = {entry.path for entry in deferred if _is_edited(root, entry)}
    settled = {entry.path for entry in record.entries} - edited - failures.keys()
    needed = importers(root, packages, settled, ran_at)
    held = {entry for name in needed for entry in packages[name]}
    revert(entry for entry in reversed(record.entries) if entry in deferred and entry not in held)
    left = [entry for entry in record.entries if entry in held or entry.path in failures]
    for name, path in needed.items():
        cause = f"it imports `{name}`, which stays until a later `undo` finds that nothing does"
        failures[path] = FileError(
            f"{failures[path].cause}; {cause}" if path in failures else f"is left as it is: {cause}"
        )
    clean_up(root, record)
    if held:
        save_record(root, Record(left, record.new_folders, ran_at), in_place_of=file)
    elif not unwritable:
        file.unlink()
    return Undone(
        restored=sorted(path for path, old in reverted.items() if old is not None),
        removed=sorted(path for path, old in reverted.items() if old is None),
        failures=sorted(failures.items()),
    )


def _is_edited(root: Path, entry: Entry) -> bool:
    with suppress(OSError):
        if write.is_project_file(root, entry.path):
            current = write.current_bytes(root / entry.path)
            return current != entry.old and digest_if_any(current) != entry.new_digest
    return False


def _revert(root: Path, entry: Entry) -> bool:
    """Puts the old bytes back, and returns whether they were not there already."""
    if not write.is_project_file(root, entry.path):
        raise FileError("is in the journal, but lies outside the project")
    target = real_path(root / entry.path)
    current = write.current_bytes(target)
    if current == entry.old:
        return False
    if digest_if_any(current) != entry.new_digest:
        raise FileError("was changed after the run, and is left as it is" + _set_aside(root, entry))
    if cause := write.why_unwritable(root, entry.path):
        raise PermissionError(None, f"it {cause}")
    if entry.old is None:
        target.unlink()
    else:
        target.parent.mkdir(parents=True, exist_ok=True)  # It went with its last file.
        write.write_atomically(target, entry.old)
    return True


def _set_aside(root: Path, entry: Entry) -> str:
    if entry.old is None:
        return ""
    folder, name = f"originals/{digest(entry.old)[:12]}", PurePosixPath(entry.path).name
    write.write_atomically(state_folder(root, folder) / name, entry.old)
    return f"; the original is in {STATE_FOLDER}/{folder}/{name}"
