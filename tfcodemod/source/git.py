"""Asks git about the project."""

import os
from pathlib import Path


def git_output(root: Path, *arguments: str) -> bytes:
    """Nothing outside a repository, or where there is no git."""
    import subprocess  # Slow to import.

    # A repository's own configuration could name a program as its file system monitor.
    command = ["git", "-c", "core.fsmonitor=", *arguments]
    offline = os.environ | {"GIT_NO_LAZY_FETCH": "1"}
    try:
        return subprocess.run(command, cwd=root, env=offline, capture_output=True).stdout
    except OSError:
        return b""


def is_ignored_by_git(root: Path, path: str) -> bool:
    return bool(git_output(root, "check-ignore", "--", path))
