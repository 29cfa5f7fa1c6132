"""The tool's own folder in a project, and the lock that keeps two runs apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tfcodemod.errors import UserError
from tfcodemod.source.root import STATE_FOLDER, real_path

LOCK_WAIT_SECONDS = 60.0


def state_folder(root: Path, name: str = "") -> Path:
    """Makes `.tfcodemod/NAME`, which git ignores. Raises OSError where that cannot be done."""
    top = real_path(root) / STATE_FOLDER
    ignore_file = state_path(root, ".gitignore")
    top.mkdir(exist_ok=True)
    if not ignore_file.exists() or not ignore_file.stat().st_size:
        ignore_file.write_text("*\n", "utf-8")
    folder = state_path(root, name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def state_path(root: Path, name: str) -> Path:
    """`.tfcodemod/NAME`. A cloned project could bring it along as a symlink to anywhere."""
    path = real_path(root) / STATE_FOLDER / name
    if real_path(path) != path:
        raise UserError(f"{path} is or lies behind a symlink. Remove the link and run again.")
    return path


@contextmanager
def project_lock(root: Path) -> Iterator[None]:
    """Waits for other runs in this project. Can be nested, and ends with its process."""
    from filelock import FileLock, Timeout  # Slow to import, and `check` does not need it.

    lock = FileLock(state_path(root, "lock"), is_singleton=True)
    try:
        state_folder(root)
        lock.acquire(timeout=LOCK_WAIT_SECONDS)
    except Timeout:
        raise UserError(f"Another tfcodemod is changing {root}. Let it end first.") from None
    except OSError as error:
        raise UserError(
            f"Cannot write {root / STATE_FOLDER}: {error.strerror}. No file was changed."
        ) from None
    try:
        yield
    finally:
        lock.release()
