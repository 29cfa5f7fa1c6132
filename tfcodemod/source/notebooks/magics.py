"""Masks IPython's syntax in one cell, at the same length, so that the rest parses as Python."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_CELL_MAGIC = re.compile(r"\s*(%%(\w+)(?![\w?]).*)")
_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "debug", "memit"}

# In a cell of one line, IPython takes a magic without its percent sign.
_AUTOMAGIC = re.compile(
    r"\s*((?:pip|conda|cd|ls|ll|cat|cp|mv|rm|rmdir|mkdir|run|env|load_ext|matplotlib|pylab"
    r"|tensorboard|tensorflow_version) +(?![=(\[,#]|[-+*/|&%]= ?)\S(?:.*\S)?)\s*"
)
_INDENT = re.compile(r"[ \t\f]*")
_ESCAPES = tuple("%!?,;/")
_COMMAND = re.compile(r"(?:.*\\\n)*.*")
_TIMER = re.compile(
    r"%(?:time|timeit|prun|memit) +(?:-[nrpls] *\w+ +|-[tcqo] +)*"
    r"(?![-%!?#\s]|(?:for|while|with|if|try|def|class|async)\b)(?=.)"
)
_TOKEN = re.compile(
    r"""
      \#.*
    | (?P<quote>'''|\"\"\") (?:\\[\s\S]|[^\\])*? (?:(?P=quote)|\\?\Z)
    | (?P<mark>['"]) (?:\\[\s\S]|[^\\\n])*? (?:(?P=mark)|\\?$)
    | \\\n
    | (?P<open>[(\[{])
    | (?P<close>[)\]}])
    | (?P<assign>=[ \t]*(?=!|%[^\W\d]))
    | (?P<help>\?[ \t]*$)
    | (?P<end>\n)
    """,
    re.VERBOSE | re.MULTILINE,
)


class Masked(NamedTuple):
    text: str
    spans: list[tuple[int, int]]
    code_start: int | None  # Past any `%%time` line; None if the cell is not Python.


def mask(cell: str) -> Masked:
    masks = []
    start = 0
    while header := _CELL_MAGIC.match(cell, start):
        if header[2] not in _PYTHON_CELL_MAGICS:
            return Masked(blank(cell), [(0, len(cell))], None)
        masks.append((header.start(1), blank(header[1])))
        start = header.end(1) + 1
    if command := _AUTOMAGIC.fullmatch(cell, start):
        masks.append((command.start(1), _placeholder(command[1])))
    else:
        masks.extend(_line_masks(cell, start))

    pieces = []
    done = 0
    for offset, text in masks:
        pieces += [cell[done:offset], text]
        done = offset + len(text)
    spans = [(offset, offset + len(text)) for offset, text in masks]
    return Masked("".join(pieces) + cell[done:], spans, start)


def blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def _line_masks(cell: str, position: int) -> Iterator[tuple[int, str]]:
    """The offset and mask of each magic. A magic starts a logical line or follows its `=`."""
    while position < len(cell):
        start = _end_of(_INDENT, cell, position)
        magic = start if cell.startswith(_ESCAPES, start) else None
        if magic is None:
            kind, position = _scan_line(cell, start)
            magic = {"assign": position, "help": start}.get(kind)
        if magic is None:
            continue
        if timer := _TIMER.match(cell, magic):
            # What is timed stays code. `____; x = f()` keeps the line's indentation.
            width = len(timer[0])
            yield magic, "_" * (width - 2) + "; " if magic == start else " " * width
            position = _scan_line(cell, timer.end())[1]
        else:
            position = _end_of(_COMMAND, cell, max(magic, position))
            yield magic, _placeholder(cell[magic:position].rstrip())


def _scan_line(cell: str, start: int) -> tuple[str, int]:
    """What ends the Python of this logical line (assign, help or end), and the offset past it."""
    depth = 0
    for token in _TOKEN.finditer(cell, start):
        if token.lastgroup == "open":
            depth += 1
        elif token.lastgroup == "close":
            depth = max(0, depth - 1)
        elif depth == 0 and token.lastgroup in ("assign", "help", "end"):
            return token.lastgroup, token.end()
    return "end", len(cell)


def _placeholder(command: str) -> str:
    """An expression of unknown value that covers the command from end to end."""
    return f"({blank(command[1:-1])})" if "\n" in command else "_" * len(command)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start
