"""Where the old and the new code come from, each as its differences from the present tree."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from tfcodemod.errors import UserError
from tfcodemod.source.undo.journal import original_bytes
from tfcodemod.source.write import current_bytes
from tfcodemod.verify.scratch import Overlay

_REGULAR_FILE = b":100"
_ABSENT = b":000000"


class Code(NamedTuple):
    root: Path
    overlay: Overlay

    def bytes_of(self, path: str) -> bytes | None:
        try:
            return self.overlay[path] if path in self.overlay else current_bytes(self.root / path)
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from error

    def paths_unlike(self, other: "Code") -> list[str]:
        paths = sorted({*self.overlay, *other.overlay})
        return [path for path in paths if self.bytes_of(path) != other.bytes_of(path)]


def earlier_code(root: Path, revision: str | None) -> Code | None:
    """The code at a git revision, or else before the migrations in the undo journal, if any."""
    if revision is not None:
        return Code(root, _from_git(root, revision))
    originals = original_bytes(root)
    return Code(root, originals) if originals else None


def _from_git(root: Path, revision: str) -> Overlay:
    """Files that git does not track, such as data, stay as they are."""
    if revision.startswith("-"):
        raise UserError(f"{revision} is not a git revision.")
    commit = os.fsdecode(_git(root, "rev-parse", "--verify", f"{revision}^{{commit}}")).strip()
    fields = _git(root, "diff", "--raw", "-z", "--no-renames", "--relative", commit, "--")
    parts = fields.split(b"\0")
    overlay: dict[str, bytes | None] = {}
    for modes, name in zip(parts[::2], map(os.fsdecode, parts[1::2]), strict=False):
        if modes.startswith(_REGULAR_FILE):
            overlay[name] = _git(root, "cat-file", "--filters", f"{commit}:./{name}")
        elif modes.startswith(_ABSENT) and (root / name).is_file():
            overlay[name] = None
    return overlay


def _git(root: Path, *arguments: str) -> bytes:
    try:
        return subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=True).stdout
    except OSError as error:
        raise UserError(f"--before needs git: {error.strerror}.") from error
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace").strip()
        raise UserError(f"--before: `git {' '.join(arguments)}` failed: {said}") from error
