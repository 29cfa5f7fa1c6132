"""A parsed module: standard `ast` nodes, and where each stands in the text."""

import ast
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from tfcodemod.syntax.lines import Lines
from tfcodemod.syntax.old import OUTLIVED_PYTHON2, OldSyntax


class Comment(NamedTuple):
    offset: int
    text: str


class Tree:
    """Read-only. Offsets count characters of `text`."""

    def __init__(
        self,
        text: str,
        root: ast.Module,
        lines: Lines,
        old_syntax: Sequence[OldSyntax] = (),
    ) -> None:
        self.text = text
        self.root = root
        self.lines = lines
        self.old_syntax = list(old_syntax)
        self.python2_syntax = [old for old in old_syntax if old.kind not in OUTLIVED_PYTHON2]
        self.valid_python3 = not old_syntax
        self.python3_only = False

    def start(self, node: ast.AST) -> int:
        placed: Any = node
        return self.lines.offset(placed.lineno, placed.col_offset)

    def end(self, node: ast.AST) -> int:
        placed: Any = node
        return self.lines.offset(placed.end_lineno, placed.end_col_offset)

    def text_of(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def outer_span(self, node: ast.AST) -> tuple[int, int]:
        return self.start(node), self.end(node)

    def line_start(self, offset: int) -> int:
        return self.lines.start(self.lines.number(offset))

    def comments(self) -> list[Comment]:
        return [Comment(m.start(), m[0]) for m in re.finditer("#.*", self.text)]
