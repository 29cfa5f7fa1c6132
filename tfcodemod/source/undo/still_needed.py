"""What `undo` has to leave, because a file that stays still imports it."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tfcodemod.source.discover import discover, is_python
from tfcodemod.source.support_files import SUPPORT_PACKAGE, support_files, support_name_in
from tfcodemod.source.undo.record import Entry
from tfcodemod.source.write import current_bytes, is_project_file

_PACKAGING = ("setup.py", "setup.cfg", "pyproject.toml")
_LISTED = re.compile(rf"\b({SUPPORT_PACKAGE}\w*)")
_ANNOUNCED = re.compile(rf"from \.({SUPPORT_PACKAGE}\w*) import top_level")
_DEFINED = re.compile(r"^(?:def |class |from .* )?(\w+)(?:\(| =|:|\r?$)", re.MULTILINE)


def importables(root: Path, entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """By name, the modules and packages that a run made or extended, and what makes them found."""
    ours = support_files((entry.path for entry in entries), lambda path: _bytes(root, path))
    found: dict[str, list[Entry]] = {}
    for entry in entries:
        stem, suffix = posixpath.splitext(entry.path)
        name = posixpath.basename(stem.removesuffix("/__init__"))
        if entry.path in ours or (entry.old is None and suffix == ".py"):
            found.setdefault(support_name_in(entry.path) or name, []).append(entry)
        elif name == "__init__" or posixpath.basename(entry.path) in _PACKAGING:
            mention = _ANNOUNCED if name == "__init__" else _LISTED
            for added in _gained(mention, root, entry):
                found.setdefault(added, []).append(entry)
    return found


def importers(
    root: Path, packages: dict[str, list[Entry]], settled: Collection[str], since: float
) -> dict[str, str]:
    """For each of these that is still needed, a file that needs it.

    A file that is older than the run did without it, and so did one that is `settled`.
    """
    parts = {name: set(_parts(root, name, entries)) for name, entries in packages.items()}
    found: dict[str, str] = {}
    for path in _changed_since(root, since) if packages else ():
        if path not in settled:
            words = set(re.findall(r"\w+", _text(_bytes(root, path))))
            for name in packages.keys() & {*words, support_name_in(path)}:
                if "import" in words and words & parts[name]:
                    found.setdefault(name, path)
    return found


def _parts(root: Path, name: str, entries: Sequence[Entry]) -> Iterator[str]:
    """The names that can no longer be imported once these entries are taken back."""
    for entry in entries:
        stem = posixpath.basename(entry.path).removesuffix(".py")
        if entry.old is None:
            yield from (name, "import") if stem == "__init__" else (stem,)
        else:
            yield from _gained(_DEFINED if support_name_in(entry.path) else _LISTED, root, entry)


def _gained(pattern: re.Pattern[str], root: Path, entry: Entry) -> set[str]:
    now = pattern.findall(_text(_bytes(root, entry.path)))
    return set(now).difference(pattern.findall(_text(entry.old or b"")))


def _changed_since(root: Path, since: float) -> Iterator[str]:
    for path in discover(root).files:
        with suppress(OSError):
            if os.path.getmtime(root / path) >= since and is_python(root / path):
                yield path


def _bytes(root: Path, path: str) -> bytes:
    with suppress(OSError):
        return (current_bytes(root / path) or b"") if is_project_file(root, path) else b""
    return b""


def _text(data: bytes) -> str:
    return data.decode(errors="replace")
