"""Converts between character offsets and the lines and UTF-8 columns that `ast` uses."""

import ast
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Any, TypeVar

from tfcodemod.errors import FileError

NodeT = TypeVar("NodeT", bound=ast.AST)


class Lines:
    """The lines of a text. Numbers count from 1."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._ascii = text.isascii()
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._columns: dict[int, list[int] | None] = {}

    def number(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start(self, number: int) -> int:
        return self._starts[number - 1]

    def offset(self, number: int, byte_column: int) -> int:
        columns = None if self._ascii else self._column_of_each_byte(number)
        return self._starts[number - 1] + (columns[byte_column] if columns else byte_column)

    def position(self, offset: int) -> tuple[int, int]:
        number = bisect_right(self._starts, offset)
        column = offset - self._starts[number - 1]
        columns = None if self._ascii else self._column_of_each_byte(number)
        return number, bisect_left(columns, column) if columns else column

    def span(self, node: ast.AST) -> tuple[int, int]:
        placed: Any = node
        start = self.offset(placed.lineno, placed.col_offset)
        return start, self.offset(placed.end_lineno, placed.end_col_offset)

    def place(self, node: NodeT, start: int, end: int) -> NodeT:
        """Gives `node` the position of `text[start:end]`."""
        fields = vars(node)
        fields["lineno"], fields["col_offset"] = self.position(start)
        fields["end_lineno"], fields["end_col_offset"] = self.position(end)
        return node

    def _column_of_each_byte(self, number: int) -> list[int] | None:
        """None where the line is ASCII, and bytes are characters."""
        if number not in self._columns:
            line = self._text[self._starts[number - 1] : self._starts[number] - 1] + "\n"
            self._columns[number] = (
                None
                if line.isascii()
                else [column for column, letter in enumerate(line) for _ in letter.encode()]
            )
        return self._columns[number]


def error_at(text: str, offset: int, cause: str) -> FileError:
    return FileError(cause, text.count("\n", 0, offset) + 1)
