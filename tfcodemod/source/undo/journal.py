"""Writes changes so that they can be taken back."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from tfcodemod.errors import FileError, UserError
from tfcodemod.source.root import STATE_FOLDER, real_path
from tfcodemod.source.state import project_lock
from tfcodemod.source.undo.record import (
    Entry,
    Record,
    clean_up,
    digest_if_any,
    load_record,
    record_files,
    remove_if_empty,
    save_record,
)
from tfcodemod.source.write import (
    Change,
    current_bytes,
    draft_of,
    is_project_file,
    why_unwritable,
    write_draft,
)

_WRITERS = 16


def write_changes(root: Path, changes: Iterable[Change]) -> list[tuple[str, FileError]]:
    """Writes the changes as one run, and returns the files that were left as they were.

    Raises UserError, with no file changed, if the disk cannot take all of them, or if another run
    came first.
    """
    # New files go first, since the others may import them, and removals last.
    wanted = [change for change in changes if change.old != change.new]
    wanted.sort(key=lambda change: (change.new is None, change.old is not None))
    if not wanted:
        return []
    with project_lock(root):
        refused = {change.path: _refusal(root, change) for change in wanted}
        if accepted := [change for change in wanted if not refused[change.path]]:
            refused |= _commit(root, accepted)
    return [(path, FileError(cause)) for path, cause in sorted(refused.items()) if cause]


def original_bytes(root: Path) -> dict[str, bytes | None]:
    """What each journalled file held before its first change; None for one that was created."""
    originals: dict[str, bytes | None] = {}
    for file in record_files(root):
        for entry in load_record(file).entries:
            if is_project_file(root, entry.path):
                originals.setdefault(entry.path, entry.old)
    return originals


def remove_emptied_folders(root: Path, changes: Iterable[Change]) -> None:
    """Python would still import one, as a package with nothing in it."""
    folders = {posixpath.dirname(path) for path, _, new in changes if new is None}
    remove_if_empty(root, folders - {""})


def _refusal(root: Path, change: Change) -> str | None:
    try:
        if cause := why_unwritable(root, change.path):
            return cause
        conflict = _conflict(root / change.path, change)
        if conflict and _is_from_the_last_run(root, change.path):
            raise UserError(
                "Another tfcodemod changed the project during this run, so this one changed "
                "nothing. Run it again."
            )
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    return conflict


def _conflict(target: Path, change: Change) -> str | None:
    if current_bytes(target) == change.old:
        return None
    return "already exists" if change.old is None else "was changed during the run"


def _is_from_the_last_run(root: Path, path: str) -> bool:
    entries = (entry for file in record_files(root)[-1:] for entry in load_record(file).entries)
    present = digest_if_any(current_bytes(root / path))
    return any((entry.path, entry.new_digest) == (path, present) for entry in entries)


def _commit(root: Path, changes: list[Change]) -> dict[str, str | None]:
    """Journal, all drafts, then the renames: a full disk shows before any file changes."""
    entries = [Entry(path, old, digest_if_any(new)) for path, old, new in changes]
    record = Record(entries, _missing_folders(root, changes))
    outcomes: dict[str, str | None] = {}
    with _stopping_at(STATE_FOLDER):
        file = save_record(root, record)
    try:
        # Side by side, so that the disk flushes many files at once.
        with ThreadPoolExecutor(_WRITERS) as writers:
            list(writers.map(partial(_draft, root), changes))
        for change in changes:
            outcomes[change.path] = None  # An interrupt from here on must keep the journal.
            outcomes[change.path] = _replace(root, change)
    except BaseException:
        clean_up(root, record)
        raise
    finally:
        if None not in outcomes.values():
            file.unlink()
    if any(outcomes.values()):
        clean_up(root, record)
    remove_emptied_folders(root, changes)
    return outcomes


def _draft(root: Path, change: Change) -> None:
    with _stopping_at(change.path):
        target = real_path(root / change.path)
        target.parent.mkdir(parents=True, exist_ok=True)
        if change.new is not None:
            write_draft(target, change.new)


def _replace(root: Path, change: Change) -> str | None:
    target = real_path(root / change.path)
    try:
        if conflict := _conflict(target, change):
            return conflict
        if change.new is None:
            target.unlink()
        else:
            draft_of(target).replace(target)
    except OSError as error:
        return f"cannot be written: {error.strerror}"
    return None


def _missing_folders(root: Path, changes: list[Change]) -> list[str]:
    folders = {str(above) for change in changes for above in PurePosixPath(change.path).parents}
    return sorted(folder for folder in folders if not os.path.lexists(root / folder))


@contextmanager
def _stopping_at(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. No file was changed.") from None
