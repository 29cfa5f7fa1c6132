"""Makes the copy of the project in which one side runs."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from tfcodemod.errors import UserError

# The files in which a side differs from the present tree. None: the side has no such file.
Overlay = Mapping[str, bytes | None]

MAX_BYTES = 10 * 1024**3
_LEFT_OUT = frozenset([".git", ".hg", ".tfcodemod", "__pycache__", ".tox", "node_modules"])


def copy_project(root: Path, target: Path, overlay: Overlay, shared: Sequence[Path] = ()) -> None:
    """No link in the copy leads back out of it, apart from those to the `shared` paths."""
    try:
        files = list(_lay_out(root, target, {root: target}, shared))
        if sum(source.stat().st_size for source, _ in files) > MAX_BYTES:
            raise UserError(
                f"{root} holds over {MAX_BYTES // 1024**3} GiB, too much to copy for each run. "
                "Name the data that the program only reads with --share PATH."
            )
        for source, copy in files:
            shutil.copy2(source, copy)
            copy.chmod(copy.stat().st_mode | 0o200)
        for path, content in overlay.items():
            _put(target, path, content)
    except OSError as error:
        raise UserError(f"Cannot copy the project: {error}") from error


def _lay_out(
    folder: Path, target: Path, copies: dict[Path, Path], shared: Sequence[Path]
) -> Iterator[tuple[Path, Path]]:
    """Makes the folders and links, and yields the files to copy. `copies` maps real folders."""
    target.mkdir()
    for entry in folder.iterdir():
        copy, real = target / entry.name, Path(os.path.realpath(entry))
        if is_left_out(entry):
            continue
        if real in shared:
            copy.symlink_to(real)
        elif entry.is_symlink() and (
            inside := next((each for each in copies if real.is_relative_to(each)), None)
        ):
            copy.symlink_to(copies[inside] / real.relative_to(inside))
        elif real.is_file():
            yield real, copy
        elif real.is_dir() and not target.is_relative_to(real):
            if entry.is_symlink():
                copies[real] = copy
            yield from _lay_out(real, copy, copies, shared)


def is_left_out(entry: Path) -> bool:
    is_environment = (entry / "pyvenv.cfg").is_file() or (entry / "conda-meta").is_dir()
    return is_environment or entry.name in _LEFT_OUT


def _put(target: Path, path: str, content: bytes | None) -> None:
    file = target / path
    if not file.resolve().is_relative_to(target):
        raise UserError(f"{path} differs between the sides, so it cannot be shared.")
    if content is None:
        file.unlink(missing_ok=True)
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
