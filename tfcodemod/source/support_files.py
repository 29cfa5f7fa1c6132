"""Tells the files that we copied into a project from its own, and whether one was edited."""

import codecs
import json
import posixpath
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tfcodemod.errors import FileError
from tfcodemod.source.undo.record import digest
from tfcodemod.version import VERSION

SUPPORT_PACKAGE = "tf_legacy"
_STAMP = re.compile(rb"^# Written by tfcodemod (\S+), digest (\w+)\n", re.MULTILINE)
_FIRST_RELEASE = "0.1.0"  # It wrote no stamps, so its digests are in a table.
_FIRST_OPENINGS = (b'"""Stands in for libraries that', b'"""What this project uses of `')
_DIGITS = 12


class Stamp(NamedTuple):
    version: str
    is_edited: bool


def is_support_name(name: str) -> bool:
    """`tf_legacy`, or such as `tf_legacy_zoo` where the plain name would not be unique."""
    return name.isidentifier() and f"{name}_".startswith(f"{SUPPORT_PACKAGE}_")


def support_name_in(path: str) -> str:
    """The package that a file would be part of, or would lead to, if we wrote it."""
    stem, suffix = posixpath.splitext(path)
    names = filter(is_support_name, stem.split("/")[:-3:-1]) if suffix == ".py" else iter(())
    return next(names, "")


def stamped(text: str) -> str:
    return f"# Written by tfcodemod {VERSION}, digest {_digest(text.encode())}\n{text}"


def unstamped(text: str) -> str:
    return _STAMP.sub(b"", text.encode(), count=1).decode()


def stamp_of(path: str, data: bytes) -> Stamp:
    """For a file of ours. Line endings are git's business, and no edit."""
    data = _plain(data)
    if found := _STAMP.search(data):
        rest = data[: found.start()] + data[found.end() :]
        return Stamp(found[1].decode(errors="replace"), _digest(rest).encode() != found[2])
    return Stamp(_FIRST_RELEASE, _digest(data) != _first_digests().get(posixpath.basename(path)))


def support_files(paths: Iterable[str], read: Callable[[str], bytes]) -> set[str]:
    """Those that we wrote. They are neither evidence nor in need of migration."""
    candidates, ours = [path for path in paths if support_name_in(path)], set()
    for path in candidates:
        with suppress(FileError):
            data = _plain(read(path))
            is_marked = _STAMP.search(data) or any(each in data for each in _FIRST_OPENINGS)
            if is_marked or not stamp_of(path, data).is_edited:
                ours.add(path)
    return ours | {
        path
        for path in candidates
        if posixpath.basename(path) in _first_digests()
        and f"{posixpath.dirname(path)}/__init__.py" in ours
    }


def _plain(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


def _digest(data: bytes) -> str:
    return digest(data)[:_DIGITS]


@cache
def _first_digests() -> dict[str, str]:
    """By file name. A facade, whose text depends on its project, has an empty one."""
    table = json.loads(Path(__file__).with_name("unstamped_support.json").read_bytes())
    return dict(table["digests"])
