"""Writes changes so that they can be taken back, and takes them back."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from tfcodemod.errors import FileError, UserError
from tfcodemod.source import write
from tfcodemod.source.record import (
    Entry,
    Record,
    clean_up,
    digest,
    load_record,
    recorded_runs,
    save_record,
)
from tfcodemod.source.revert import Undone, undo
from tfcodemod.source.root import STATE_FOLDER, real_path
from tfcodemod.source.state import project_lock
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

_WRITERS = 16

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
            unwritable = why_unwritable(self._root, change.path)
            return unwritable or _conflict(self._root / change.path, change)
        except OSError as error:
            return f"cannot be read: {error.strerror}"

    def _commit(self, changes: list[Change]) -> dict[str, str | None]:
        """Journal, all drafts, then the renames: a full disk shows before any file changes."""
        entries = [Entry(path, old, digest(new)) for path, old, new in changes]
        record = Record(entries, self._missing_folders(changes))
        outcomes: dict[str, str | None] = {}
        file = None
        try:
            with _stopping_at(STATE_FOLDER):
                file = save_record(self._root, self._run_number(), record)
            # Side by side, so that the disk flushes many files at once.
            with ThreadPoolExecutor(_WRITERS) as writers:
                list(writers.map(self._write_draft, changes))
            for change in changes:
                outcomes[change.path] = None  # An interrupt from here on must keep the journal.
                outcomes[change.path] = self._replace(change)
        except BaseException:
            clean_up(self._root, record)
            raise
        finally:
            if None in outcomes.values():
                self._last_file = file
            elif file:
                file.unlink()
        if any(outcomes.values()):
            clean_up(self._root, record)
        return outcomes

    def _write_draft(self, change: Change) -> None:
        with _stopping_at(change.path):
            target = real_path(self._root / change.path)
            target.parent.mkdir(parents=True, exist_ok=True)
            write.write_draft(target, change.new)

    def _replace(self, change: Change) -> str | None:
        target = real_path(self._root / change.path)
        try:
            if conflict := _conflict(target, change):
                return conflict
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


def _conflict(target: Path, change: Change) -> str | None:
    if write.current_bytes(target) == change.old:
        return None
    return "already exists" if change.old is None else "was changed during the run"


@contextmanager
def _stopping_at(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. No file was changed.") from None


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
