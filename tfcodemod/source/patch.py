"""Changes as a unified diff that `git apply` and `patch -p1` take."""

import io
import os
import re
from collections.abc import Iterable, Iterator

from tfcodemod.source.diff import hunks
from tfcodemod.source.write import Change

_NO_FILE = b"/dev/null"


def unified_diff(changes: Iterable[Change]) -> bytes:
    """Plain headers where they do: with git's own, git ignores a patch made in a subfolder."""
    patches = []
    empty_files = []  # Only git's header can make one, and it would claim a plain one after it.
    for path, old, new in changes:
        before, after = _file_name("a/" + path), _file_name("b/" + path)
        if old is None and not new:
            names = (before.rstrip(b"\t"), after.rstrip(b"\t"))
            empty_files.append(b"diff --git %s %s\nnew file mode 100644\n" % names)
        elif old != new:
            names = (_NO_FILE if old is None else before, _NO_FILE if new is None else after)
            patches.append(b"--- %s\n+++ %s\n" % names)
            patches.extend(_hunks(*(io.BytesIO(data or b"").readlines() for data in (old, new))))
    return b"".join(patches + empty_files)


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    for shown, blocks in hunks(old, new):
        yield b"@@ -%s +%s @@\n" % (_range(*shown[:2]), _range(*shown[2:]))
        done = shown.old_start
        for block in blocks:
            yield from _marked(b" ", old[done : block.old_start])
            yield from _marked(b"-", old[block.old_start : block.old_end])
            yield from _marked(b"+", new[block.new_start : block.new_end])
            done = block.old_end
        yield from _marked(b" ", old[done : shown.old_end])


def _marked(mark: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield mark + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def _range(start: int, end: int) -> bytes:
    return b"%d,%d" % (start + 1 if end > start else start, end - start)


def _file_name(path: str) -> bytes:
    """Quoted as git does it; a tab marks the end of a name with spaces."""
    name = os.fsencode(path)
    escaped = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], name)
    if escaped != name:
        return b'"%s"' % escaped
    return name + b"\t" if b" " in name else name
