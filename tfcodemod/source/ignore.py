"""Patterns in gitignore syntax, and what git itself tracks in spite of them."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from tfcodemod.source.git import git_output

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Patterns:
    """The patterns of one folder, over those of the folders above it."""

    def __init__(
        self, lines: Sequence[str] = (), prefix: str = "", outer: "Patterns | None" = None
    ) -> None:
        self._prefix = prefix
        self._outer = outer
        self._spec = _compile(lines) if lines else None

    def with_file(self, ignore_file: Path, prefix: str) -> "Patterns":
        """These patterns, overridden for paths that start with `prefix` by an ignore file's."""
        try:
            text = ignore_file.read_text("utf-8-sig", "surrogateescape")
        except OSError:
            return self
        lines = [line for line in text.split("\n") if line and not line.startswith("#")]
        return Patterns(lines, prefix, self)

    def match(self, path: str) -> bool:
        """Whether a path is left out. A folder's path ends with a slash."""
        if self._spec is not None:
            verdict = self._spec.check_file(path.removeprefix(self._prefix)).include
            if verdict is not None:
                return verdict
        return self._outer is not None and self._outer.match(path)


def _compile(lines: Sequence[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # Slow to import, and often not needed.

    patterns = []
    for line in lines:
        with suppress(ValueError, re.error):  # Git passes over a malformed line too.
            patterns.append(GitIgnoreSpec.from_lines([line]).patterns)
    return GitIgnoreSpec([pattern for parsed in patterns for pattern in parsed])


def with_parents(paths: Iterable[str]) -> set[str]:
    """The paths, and every folder on the way to them."""
    found = set(paths)
    folders = {PurePosixPath(path).parent for path in found}
    return found | {str(above) for folder in folders for above in (folder, *folder.parents)}


def tracked_by_git(root: Path) -> set[str]:
    """The committed or staged files and their folders: none outside a repository."""
    listing = git_output(root, "ls-files", "-z")
    return with_parents(os.fsdecode(name) for name in listing.split(b"\0") if name)
