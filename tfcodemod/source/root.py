"""Where a project starts, and how its files are named."""

import os
from collections.abc import Sequence
from pathlib import Path

from tfcodemod.errors import UserError

STATE_FOLDER = ".tfcodemod"
PENDING_FILE = ".tfcodemod-pending"
_MARKERS = (".git", STATE_FOLDER, PENDING_FILE, "pyproject.toml", "setup.cfg", "setup.py")
_PAPERS = ("README.md", "README.rst", "LICENSE", "requirements.txt")


def find_root(paths: Sequence[str | Path], here: Path | None = None) -> Path:
    """The project that holds these command-line paths; with none, the working folder's."""
    here = here or Path.cwd()
    folders = [path if path.is_dir() else path.parent for path in map(real_path, paths)]
    try:
        common = Path(os.path.commonpath(folders or [here]))
    except ValueError:
        raise UserError("The paths are on different drives. Give one project at a time.") from None

    # A nested setup.py must not give a few files another project than the whole run has.
    repository = repository_of(common)
    is_below = repository and here.is_relative_to(repository) and common.is_relative_to(here)
    if marked := _nearest(here if is_below else common, _MARKERS):
        return marked

    root = here if common.is_relative_to(here) and not is_shared_folder(here) else common
    while root != here and _is_inner_package(root):
        root = root.parent
    return root


def repository_of(folder: Path) -> Path | None:
    return _nearest(folder, [".git"])


def repository_prefix(root: Path) -> str:
    """What goes before a project's path to give the path in its git repository."""
    inside = root.relative_to(repository_of(root) or root)
    return "".join(f"{part}/" for part in inside.parts)


def _nearest(start: Path, markers: Sequence[str]) -> Path | None:
    for folder in (start, *start.parents):
        if is_shared_folder(folder):
            break
        if any(os.path.exists(folder / marker) for marker in markers):
            return folder
    return None


def _is_inner_package(folder: Path) -> bool:
    """A whole project can have an `__init__.py` at its top, but then its papers lie beside it."""
    if not os.path.isfile(folder / "__init__.py") or is_shared_folder(folder.parent):
        return False
    has_papers = any(os.path.exists(folder / name) for name in _PAPERS)
    return not has_papers or os.path.isfile(folder.parent / "__init__.py")


def is_shared_folder(folder: Path) -> bool:
    """Whether the folder holds unrelated things: a home or temporary folder, or one above it."""
    # Not `tempfile.gettempdir`, which tries to write, and so fails on a full disk.
    temporary = filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP")))
    shared = (os.path.expanduser("~"), *temporary, "/tmp", "/var/tmp", folder.anchor)
    return any(real_path(other).is_relative_to(folder) for other in shared)


def real_path(path: str | Path) -> Path:
    """Like `Path.resolve`, which raises on a symlink loop before Python 3.13."""
    return Path(os.path.realpath(path))


def project_path(root: Path, path: str | Path) -> str | None:
    """The project's name for a path on disk ("." for the root), or None if it leads outside."""
    target, top = (os.path.join(os.path.realpath(each), "") for each in (path, root))
    if not target.startswith(top):
        return None
    return target[len(top) : -1].replace(os.sep, "/") or "."
