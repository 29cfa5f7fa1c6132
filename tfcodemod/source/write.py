"""Replaces a file in one step, so that it is always wholly old or wholly new."""

import os
import shutil
import stat
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tfcodemod.source.root import STATE_FOLDER, project_path, real_path


class Change(NamedTuple):
    path: str
    old: bytes | None  # None for a new file.
    new: bytes | None  # None removes it.


def why_unwritable(root: Path, path: str) -> str | None:
    """Why the file, which need not exist, must not or cannot be written."""
    if not is_project_file(root, path):
        return "lies outside the project"
    target = real_path(root / path)
    if os.path.lexists(target):
        if not os.path.isfile(target):
            return "is not a regular file"
        if _is_read_only(target):
            return "is read-only"
    folder = next(folder for folder in target.parents if os.path.lexists(folder))
    if not os.path.isdir(folder):
        return f"cannot be made, since {folder.name} is not a folder"
    return "is in a read-only folder" if _is_read_only(folder) else None


def is_project_file(root: Path, path: str) -> bool:
    """Whether the path, symlinks followed, stays in the project and out of git's and our state."""
    inside = None if "\0" in path else project_path(root, root / path)
    if inside is None or inside == ".":
        return False
    return not {".git", STATE_FOLDER} & set(inside.lower().split("/"))


def _is_read_only(path: Path) -> bool:
    # The mode bits say what the owner wants, even to root, whom `access` never refuses.
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def current_bytes(target: Path) -> bytes | None:
    try:
        return target.read_bytes()
    except FileNotFoundError:
        return None


def draft_of(target: Path) -> Path:
    """Where the next content waits. The name is fixed, so that `undo` finds what a kill left."""
    return target.with_name(f".tfcodemod-{zlib.crc32(os.fsencode(target.name)):08x}.tmp")


def write_draft(target: Path, data: bytes) -> None:
    """Puts `data` on disk beside the target, with the target's mode and, if allowed, its owner."""
    draft = draft_of(target)
    draft.unlink(missing_ok=True)
    with draft.open("xb") as file:
        if target.exists():
            if hasattr(os, "chown"):
                status = target.stat()
                with suppress(OSError):
                    os.chown(draft, -1, status.st_gid)
                    os.chown(draft, status.st_uid, -1)
            shutil.copymode(target, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def discard_draft(target: Path) -> None:
    with suppress(OSError):
        draft_of(target).unlink()


def write_atomically(target: Path, data: bytes) -> None:
    try:
        write_draft(target, data)
        draft_of(target).replace(target)
    finally:
        discard_draft(target)
