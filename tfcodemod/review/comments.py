"""Writes the comments that ignore findings for good."""

import ast
import re
from collections.abc import Iterable

from tfcodemod.engine.parsing import parse_file
from tfcodemod.rule.finding import Finding
from tfcodemod.source.discover import is_python
from tfcodemod.source.edit import Edit
from tfcodemod.source.read import read_source
from tfcodemod.source.text import Source

_C_SUFFIXES = (".c", ".cc", ".cpp", ".cu", ".cxx", ".h", ".hpp")
_INDENT = re.compile(r"[ \t]*")


def with_ignore_comments(path: str, data: bytes, findings: Iterable[Finding]) -> bytes:
    """`findings` are at their places in `data`. Raises FileError."""
    source = read_source(path, data)
    strings = _string_spans(path, data) if is_python(path, data) else None
    rules: dict[tuple[int, str, str], set[str]] = {}
    for finding in findings:
        is_magic = any(magic.start <= finding.start < magic.end for magic in source.magics)
        if strings is None or is_magic:
            place = _above(source, finding.start)
        else:
            place = (_end_of_line(source.text, finding.start, strings), "  #", "")
        rules.setdefault(place, set()).add(finding.rule)
    return source.render(
        Edit(path, at, at, f"{opening} tfcodemod: ignore[{', '.join(sorted(names))}]{closing}")
        for (at, opening, closing), names in sorted(rules.items())
    )


def _above(source: Source, offset: int) -> tuple[int, str, str]:
    """A Dockerfile or setup.cfg takes no comment at the end of a line."""
    start = source.text.rfind("\n", 0, offset) + 1
    indent = _INDENT.findall(source.text, start, offset)[0]
    return start, indent + ("//" if source.path.endswith(_C_SUFFIXES) else "#"), "\n"


def _end_of_line(text: str, offset: int, strings: list[tuple[int, int]]) -> int:
    """The first one that is neither inside a string nor after a backslash."""
    while (offset := text.find("\n", offset)) >= 0:
        if text[offset - 1] != "\\" and not any(start < offset < end for start, end in strings):
            return offset
        offset += 1
    return len(text)


def _string_spans(path: str, data: bytes) -> list[tuple[int, int]]:
    tree = parse_file(path, data).flow.tree
    literals = (n for n in ast.walk(tree.root) if isinstance(n, ast.Constant | ast.JoinedStr))
    return [tree.lines.span(node) for node in literals if node.lineno != node.end_lineno]
