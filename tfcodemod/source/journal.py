"""Writes changes so that they can be taken back, and takes them back."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tfcodemod.errors import FileError, UserError
from tfcodemod.source import write
from tfcodemod.source.record import Entry, Record, digest, load_record, recorded_runs, save_record
from tfcodemod.source.root import STATE_FOLDER, real_path
from tfcodemod.source.state import project_lock, state_folder
from tfcodemod.source.write import Change, why_unwritable

__all__ = [
    "Change",
    "Journal",
    "Undone",
    "original_bytes",
    "project_lock",
    "undo",
    "why_unwritable",
    "write_changes",
]

Failures = list[tuple[str, FileError]]


def write_changes(root: Path, changes: Iterable[Change]) -> Failures:
    """Writes the changes as one run, and returns the files that were left as they were."""
    return Journal(root).write(changes)


class Journal:
    """One run. However often it writes, one `undo` takes all of it back."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._last_file: Path | None = None

    def write(self, changes: Iterable[Change]) -> Failures:
        """Raises UserError, with no file changed, if the disk cannot take all of the changes."""
        wanted = [Change(path, old, new) for path, old, new in changes if old != new]
        if not wanted:
            return []
        # New files go first, since the others may import them.
        wanted.sort(key=lambda change: change.old is not None)
        with project_lock(self._root):
            refused = {change.path: self._refusal(change) for change in wanted}
            if accepted := [change for change in wanted if not refused[change.path]]:
                refused |= self._commit(accepted)
        return [(path, FileError(cause)) for path, cause in sorted(refused.items()) if cause]

    def _refusal(self, change: Change) -> str | None:
        try:
            if cause := why_unwritable(self._root, change.path):
                return cause
            if write.current_bytes(self._root / change.path) != change.old:
                return "already exists" if change.old is None else "was changed during the run"
        except OSError as error:
            return f"cannot be read: {error.strerror}"
        return None

    def _commit(self, changes: list[Change]) -> dict[str, str | None]:
        """Journal, all drafts, then the renames: a full disk shows before any file changes."""
        entries = [Entry(path, old, digest(new)) for path, old, new in changes]
        record = Record(entries, self._missing_folders(changes))
        outcomes: dict[str, str | None] = {}
        file = None
        writing = STATE_FOLDER
        try:
            file = save_record(self._root, self._run_number(), record)
            for writing, _, new in changes:
                target = real_path(self._root / writing)
                target.parent.mkdir(parents=True, exist_ok=True)
                write.write_draft(target, new)
            for change in changes:
                outcomes[change.path] = None  # An interrupt from here on must keep the journal.
                outcomes[change.path] = self._refusal(change) or self._replace(change.path)
        except OSError as error:
            message = f"Cannot write {writing}: {error.strerror}. No file was changed."
            raise UserError(message) from None
        finally:
            _clean_up(self._root, record)
            if None in outcomes.values():
                self._last_file = file
            elif file:
                file.unlink()
        return outcomes

    def _replace(self, path: str) -> str | None:
        target = real_path(self._root / path)
        try:
            write.draft_of(target).replace(target)
        except OSError as error:
            return f"cannot be written: {error.strerror}"
        return None

    def _run_number(self) -> int:
        runs = recorded_runs(self._root)
        last = max(runs, default=0)
        return last if self._last_file in runs.get(last, ()) else last + 1

    def _missing_folders(self, changes: list[Change]) -> list[str]:
        folders = {str(above) for change in changes for above in PurePosixPath(change.path).parents}
        return sorted(folder for folder in folders if not os.path.lexists(self._root / folder))


class Undone(NamedTuple):
    restored: list[str]
    removed: list[str]
    failures: Failures


def undo(root: Path) -> Undone | None:
    """Takes back the last run, or returns None if there is none.

    A file edited since then stays, and its old bytes are set aside. After any other failure the
    run stays in the journal, so that `undo` can be tried again.
    """
    if not recorded_runs(root):
        return None
    reverted: dict[str, bytes | None] = {}
    failures: dict[str, FileError] = {}
    with project_lock(root):
        runs = recorded_runs(root)
        for file in reversed(runs.get(max(runs, default=0), [])):
            record = load_record(file)
            finished = True
            for entry in reversed(record.entries):
                try:
                    if _revert(root, entry):
                        reverted[entry.path] = entry.old
                except FileError as error:
                    failures[entry.path] = error
                except OSError as error:
                    failures[entry.path] = FileError(f"cannot be restored: {error.strerror}")
                    finished = False
            _clean_up(root, record)
            if not finished:
                break
            file.unlink()
    return Undone(
        restored=sorted(path for path, old in reverted.items() if old is not None),
        removed=sorted(path for path, old in reverted.items() if old is None),
        failures=sorted(failures.items()),
    )


def original_bytes(root: Path, *, last_run_only: bool = False) -> dict[str, bytes | None]:
    """What each journalled file held before its first change; None for one that was created."""
    runs = list(recorded_runs(root).values())
    originals: dict[str, bytes | None] = {}
    for files in runs[-1:] if last_run_only else runs:
        for file in files:
            for entry in load_record(file).entries:
                if write.is_project_file(root, entry.path):
                    originals.setdefault(entry.path, entry.old)
    return originals


def _revert(root: Path, entry: Entry) -> bool:
    """Puts the old bytes back, and returns whether they were not there already."""
    if not write.is_project_file(root, entry.path):
        raise FileError("is in the journal, but lies outside the project")
    target = real_path(root / entry.path)
    current = write.current_bytes(target)
    if current == entry.old:
        return False
    if current is None or digest(current) != entry.new_digest:
        raise FileError("was changed after the run, and is left as it is" + _set_aside(root, entry))
    if cause := why_unwritable(root, entry.path):
        raise PermissionError(None, f"it {cause}")
    if entry.old is None:
        target.unlink()
    else:
        write.write_atomically(target, entry.old)
    return True


def _set_aside(root: Path, entry: Entry) -> str:
    if entry.old is None:
        return ""
    folder, name = f"originals/{digest(entry.old)[:12]}", PurePosixPath(entry.path).name
    write.write_atomically(state_folder(root, folder) / name, entry.old)
    return f"; the original is in {STATE_FOLDER}/{folder}/{name}"


def _clean_up(root: Path, record: Record) -> None:
    """Removes left-over drafts, and the run's new folders where they hold no source."""
    for entry in record.entries:
        if write.is_project_file(root, entry.path):
            write.discard_draft(real_path(root / entry.path))
    for name in sorted(record.new_folders, reverse=True):
        cache = root / name / "__pycache__"
        if not (write.is_project_file(root, name) and not os.path.islink(cache)):
            continue
        with suppress(OSError):
            # Python leaves byte code behind once the migrated program has run.
            if os.listdir(root / name) == [cache.name]:
                for compiled in cache.glob("*.pyc"):
                    compiled.unlink()
                cache.rmdir()
            (root / name).rmdir()
