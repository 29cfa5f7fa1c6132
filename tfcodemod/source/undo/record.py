"""The journal's files: `.tfcodemod/journal/NUMBER.json` holds what one run replaced."""

import base64
import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tfcodemod.errors import UserError
from tfcodemod.source.root import real_path
from tfcodemod.source.state import state_folder, state_path
from tfcodemod.source.write import discard_draft, is_project_file, write_atomically

VERSION = 1
_FOLDER = "journal"
_DIGITS = 6


class Entry(NamedTuple):
    path: str
    old: bytes | None
    new_digest: str | None  # None for a file that the run removed


class Record(NamedTuple):
    entries: list[Entry]
    new_folders: list[str]
    ran_at: float | None = None  # only in what is left of a run after `undo` has begun on it


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_if_any(data: bytes | None) -> str | None:
    return None if data is None else digest(data)


def record_files(root: Path) -> list[Path]:
    """One for each run, the oldest first."""
    return sorted(state_path(root, _FOLDER).glob("[0-9]" * _DIGITS + ".json"))


def save_record(root: Path, record: Record, in_place_of: Path | None = None) -> Path:
    number = max((int(file.stem) for file in record_files(root)), default=0) + 1
    file = in_place_of or state_folder(root, _FOLDER) / f"{number:0{_DIGITS}}.json"
    files = [{"path": path, "old": encoded(old), "new": new} for path, old, new in record.entries]
    content = {"version": VERSION, "files": files, "folders": record.new_folders}
    if record.ran_at is not None:
        content["ran_at"] = record.ran_at
    write_atomically(file, json.dumps(content).encode())
    return file


def load_record(file: Path) -> Record:
    try:
        content = json.loads(file.read_bytes())
        if content["version"] != VERSION:
            raise UserError(f"{file} is from another version of tfcodemod. Undo with that one.")
        entries = [
            Entry(str(entry["path"]), decoded(entry["old"]), entry["new"])
            for entry in content["files"]
        ]
        ran_at = float(content["ran_at"]) if "ran_at" in content else None
        return Record(entries, [str(folder) for folder in content["folders"]], ran_at)
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    except (KeyError, TypeError, ValueError):
        raise UserError(f"{file} is damaged. Remove it to undo the runs before it.") from None


def encoded(old: bytes | None) -> str | None:
    return None if old is None else base64.b64encode(old).decode()


def decoded(old: str | None) -> bytes | None:
    return None if old is None else base64.b64decode(old, validate=True)


def clean_up(root: Path, record: Record) -> None:
    """Removes left-over drafts, and the run's new folders where they hold no source."""
    for entry in record.entries:
        if is_project_file(root, entry.path):
            discard_draft(real_path(root / entry.path))
    remove_if_empty(root, record.new_folders)


def remove_if_empty(root: Path, folders: Iterable[str]) -> None:
    for name in sorted(folders, reverse=True):
        cache = root / name / "__pycache__"
        if not (is_project_file(root, name) and not os.path.islink(cache)):
            continue
        with suppress(OSError):
            # Python leaves byte code behind once the migrated program has run.
            if os.listdir(root / name) == [cache.name]:
                for compiled in cache.glob("*.pyc"):
                    compiled.unlink()
                cache.rmdir()
            (root / name).rmdir()
