"""Finds a project's files, and says which were passed over."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tfcodemod.source.ignore import Patterns, tracked_by_git, with_parents
from tfcodemod.source.root import is_shared_folder, project_path

_PYTHON_SUFFIXES = (".py", ".pyw", ".ipynb")
_SHEBANG = re.compile(rb"#![^\r\n]*\bpython")
_TOOL_FOLDERS = ("__pycache__", "node_modules", "__MACOSX")
_INSTALLING_FOLDERS = (".binder", ".ci", ".circleci", ".devcontainer", ".github")


class Skipped(NamedTuple):
    path: str
    reason: str
    is_error: bool = False


class Discovery(NamedTuple):
    files: list[str]
    skipped: list[Skipped]


def discover(
    root: Path, excludes: Sequence[str] = (), named: Iterable[str] = (), *, is_strict: bool = False
) -> Discovery:
    """Every file worth knowing under `root`.

    `excludes` are in gitignore syntax. The files and folders in `named` are taken even where they
    would be passed over, unless `is_strict`. In a home or temporary folder, nothing but them is
    taken.
    """
    walk = _Walk(root, excludes, set(named), is_strict)
    walk.run()
    return Discovery(sorted(walk.files), sorted(walk.skipped))


def is_excluded(path: str, excludes: Sequence[str]) -> bool:
    """Whether `excludes` cover the path, which need not exist."""
    return Patterns(excludes).match(path)


def is_python(path: str | Path, data: bytes | None = None) -> bool:
    """Whether this is a module, notebook or script. Without `data`, a script is read from disk."""
    suffix = os.path.splitext(path)[1]
    if suffix:
        return suffix.lower() in _PYTHON_SUFFIXES
    if data is None:
        try:
            with open(path, "rb") as file:
                data = file.read(200)
        except OSError:
            return False
    return _SHEBANG.match(data) is not None


class _Folder(NamedTuple):
    prefix: str
    ignored: Patterns
    only_named: bool  # The folder is passed over, but a named path lies below it.


class _Walk:
    """Follows no symlink: a target inside the project is found under its own name."""

    def __init__(
        self, root: Path, excludes: Sequence[str], named: set[str], is_strict: bool
    ) -> None:
        self.is_strict = is_strict
        self.root = root
        self.excludes = Patterns(excludes)
        self.named = named
        self.towards_named = with_parents(named)
        self.files: list[str] = []
        self.skipped: list[Skipped] = []
        self.links: list[str] = []

    @cached_property
    def tracked(self) -> set[str]:
        return tracked_by_git(self.root)

    def run(self) -> None:
        ignored = Patterns().with_file(self.root / ".git/info/exclude", "")
        only_named = bool(self.named) and "." not in self.named and is_shared_folder(self.root)
        pending = [_Folder("", ignored, only_named)]
        while pending:
            folder = pending.pop()
            try:
                pending.extend(self._visit(folder))
            except OSError as error:
                reason = f"cannot be read: {error.strerror}"
                self.skipped.append(Skipped(folder.prefix[:-1] or ".", reason, is_error=True))
        if self.links:
            self._report_links()

    def _visit(self, folder: _Folder) -> Iterator[_Folder]:
        """Takes the folder's files, and yields the folders to enter."""
        with os.scandir(self.root / folder.prefix) as listing:
            entries = list(listing)
        ignored = folder.ignored
        for entry in entries:
            if entry.name == ".gitignore" and entry.is_file(follow_symlinks=False):
                ignored = ignored.with_file(Path(entry), folder.prefix)

        for entry in entries:
            path = folder.prefix + entry.name
            is_folder = entry.is_dir(follow_symlinks=False)
            is_on_the_way = self.is_strict and path in self.towards_named
            if is_on_the_way and not self._takes(entry, path, is_folder, ignored):
                continue
            taken = path in self.named or (
                not folder.only_named and self._takes(entry, path, is_folder, ignored)
            )
            if is_folder and (taken or path in self.towards_named):
                # Patterns that cover a named folder would cover all that is in it too.
                lifted = path in self.named and ignored.match(path + "/")
                yield _Folder(path + "/", Patterns() if lifted else ignored, not taken)
            elif taken and entry.is_symlink():
                self.links.append(path)
            elif taken and entry.is_file():
                self.files.append(path)

    def _takes(
        self, entry: os.DirEntry[str], path: str, is_folder: bool, ignored: Patterns
    ) -> bool:
        pattern_path = path + "/" if is_folder else path
        reason = _foreign_folder(Path(entry)) if is_folder else _foreign_file(entry.name)
        if reason is None:
            if _belongs_to_a_tool(entry.name, is_folder) or self._is_hidden_code(path, is_folder):
                return False
            if self._is_excluded(pattern_path):
                reason = "excluded"
            elif ignored.match(pattern_path) and path not in self.tracked:
                reason = "ignored by git"
            else:
                return True
        if is_folder or entry.name.endswith(_PYTHON_SUFFIXES):
            self.skipped.append(Skipped(path, reason))
        return False

    def _is_hidden_code(self, path: str, is_folder: bool) -> bool:
        """Hidden folders are entered for their pins only, unless they are named."""
        if is_folder or not any(part in _INSTALLING_FOLDERS for part in path.split("/")):
            return False
        is_named = any(path.startswith(f"{name}/") and "/." in f"/{name}" for name in self.named)
        return not is_named and is_python(self.root / path)

    def _is_excluded(self, path: str) -> bool:
        return self.excludes.match(path) and not any(
            path.startswith(name + "/") and self.excludes.match(name + "/") for name in self.named
        )

    def _report_links(self) -> None:
        found = with_parents(self.files)
        for link in self.links:
            if not (link.endswith(_PYTHON_SUFFIXES) or os.path.isdir(self.root / link)):
                continue
            target = project_path(self.root, self.root / link)
            if not os.path.exists(self.root / link):
                self.skipped.append(Skipped(link, "broken symlink"))
            elif target is None:
                self.skipped.append(Skipped(link, "symlink out of the project"))
            elif target not in found:
                self.skipped.append(Skipped(link, "symlink to a skipped path"))


def _belongs_to_a_tool(name: str, is_folder: bool) -> bool:
    if is_folder:
        is_hidden = name.startswith(".") and name not in _INSTALLING_FOLDERS
        return is_hidden or name in _TOOL_FOLDERS or name.endswith(".egg-info")
    # macOS keeps the attributes of `x.py` in a binary `._x.py`.
    return name == ".git" or name.startswith(("._", ".tfcodemod-"))


def _foreign_folder(folder: Path) -> str | None:
    """What the folder is, if its code is not the project's own."""
    if any(os.path.exists(folder / sign) for sign in ("pyvenv.cfg", "conda-meta")):
        return "virtual environment"
    if os.path.exists(folder / "bin/activate_this.py"):
        return "virtual environment"
    if folder.name in ("site-packages", "dist-packages"):
        return "installed packages"
    if os.path.exists(folder / "python/framework/ops.py"):
        return "vendored TensorFlow"
    return None


def _foreign_file(name: str) -> str | None:
    return "generated by protoc" if name.endswith(("_pb2.py", "_pb2_grpc.py")) else None
