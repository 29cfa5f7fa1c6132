"""Takes back the last run of the journal."""

from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tfcodemod.errors import FileError
from tfcodemod.source import write
from tfcodemod.source.record import Entry, clean_up, digest, load_record, record_files
from tfcodemod.source.root import STATE_FOLDER, real_path
from tfcodemod.source.state import project_lock, state_folder


class Undone(NamedTuple):
    restored: list[str]
    removed: list[str]
    failures: list[tuple[str, FileError]]


def undo(root: Path) -> Undone | None:
    """Takes back the last run, or returns None if there is none.

    A file edited since then stays, and its old bytes are set aside. After any other failure the
    run stays in the journal, so that `undo` can be tried again.
    """
    if not record_files(root):
        return None
    reverted: dict[str, bytes | None] = {}
    failures: dict[str, FileError] = {}
    with project_lock(root):
        if not (files := record_files(root)):
            return None  # Another `undo` came first.
        record = load_record(files[-1])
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
        clean_up(root, record)
        if finished:
            files[-1].unlink()
    return Undone(
        restored=sorted(path for path, old in reverted.items() if old is not None),
        removed=sorted(path for path, old in reverted.items() if old is None),
        failures=sorted(failures.items()),
    )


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
    if cause := write.why_unwritable(root, entry.path):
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
