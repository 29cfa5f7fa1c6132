"""Where the old and the new code come from, each as its differences from the present tree."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tfcodemod.errors import UserError
from tfcodemod.source.undo.journal import original_bytes
from tfcodemod.source.undo.record import record_files
from tfcodemod.source.write import current_bytes
from tfcodemod.verify.running.scratch import Overlay, is_left_out

_REGULAR_FILE = b":100"
_ABSENT = b":000000"


class Code(NamedTuple):
    root: Path
    overlay: Overlay
    unknown: Sequence[str] = ()  # Files that have changed since, and whose old text is lost.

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
    if not originals:
        return None
    # The journal has only what the migration changed. Git may have what was edited after it.
    migrated_at = record_files(root)[0].stat().st_mtime_ns
    edited = set(_changed_since(root, migrated_at)) - set(originals)
    committed, tracked = _last_commit_before(root, migrated_at, set(originals))
    restored = {
        path: content
        for path, content in committed.items()
        if content is not None and (path in edited or _removed_since(root / path, migrated_at))
    }
    unknown = sorted(path for path in edited - tracked if path.endswith(".py"))
    return Code(root, restored | originals, unknown)


def _changed_since(root: Path, time: int) -> Iterator[str]:
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not is_left_out(Path(folder, name))]
        for file in (Path(folder, name) for name in names):
            if file.lstat().st_mtime_ns > time:
                yield file.relative_to(root).as_posix()


def _removed_since(file: Path, time: int) -> bool:
    folder = next(folder for folder in file.parents if folder.exists())
    return not os.path.lexists(file) and folder.stat().st_mtime_ns > time


def _last_commit_before(root: Path, time: int, migrated: set[str]) -> tuple[Overlay, set[str]]:
    """How it differs from the present tree, and all its paths. Both are empty without one."""
    second = time // 10**9
    try:
        found = _git(
            root, "rev-list", "--timestamp", "--first-parent", f"--min-age={second}", "HEAD"
        )
        for committed_at, commit in map(str.split, os.fsdecode(found).splitlines()):
            overlay = _from_git(root, commit)
            listed = _git(root, "ls-tree", "-r", "-z", "--name-only", commit)
            paths = set(map(os.fsdecode, listed.split(b"\0")))
            # Git counts whole seconds, so a commit of that second may hold the migration.
            if int(committed_at) < second or migrated - (paths - overlay.keys()):
                return overlay, paths
    except UserError:
        pass
    return {}, set()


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
        raise UserError(f"--against (--before) needs git: {error.strerror}.") from error
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace").strip()
        raise UserError(
            f"--against (--before): `git {' '.join(arguments)}` failed: {said}"
        ) from error
