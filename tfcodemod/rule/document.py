"""A text file, as a rule sees it: something to point at and to edit."""

import ast
from typing import Any

from tfcodemod.rule.finding import Aside, Finding, Grade
from tfcodemod.rule.fix import Fix, Part
from tfcodemod.source.edit import Edit
from tfcodemod.source.text import Source

Span = tuple[int, int]
Where = ast.AST | Span
_LONGEST_QUOTE = 200


class Document:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.path = source.path
        self.text = source.text

    def span(self, where: Where) -> Span:
        if isinstance(where, ast.AST):
            raise TypeError(f"{self.path} has no syntax tree: give offsets")
        return where

    def text_of(self, where: Where) -> str:
        return self.text[slice(*self.span(where))]

    def replace(self, where: Where, text: str) -> Edit:
        return Edit(self.path, *self.span(where), text)

    def insert(self, offset: int, text: str) -> Edit:
        return Edit(self.path, offset, offset, text)

    def wrap(self, where: Where, opening: str, closing: str) -> Fix:
        """Puts text around a node. Wraps nest properly, and edits inside the node still apply."""
        start, end = self.span(where)
        return Fix.of(
            Edit(self.path, start, start, opening, 1 + len(self.text) - end) if opening else None,
            Edit(self.path, end, end, closing, -1 - start) if closing else None,
        )

    def safe(self, where: Where, message: str, *fix: Part, **details: Any) -> Finding:
        """Keeps behaviour, or repairs code that cannot have worked. `details` are Finding's."""
        return self.finding(Grade.SAFE, where, message, *fix, **details)

    def unsafe(self, where: Where, message: str, *fix: Part, **details: Any) -> Finding:
        """A good guess. The message says what was guessed."""
        return self.finding(Grade.UNSAFE, where, message, *fix, **details)

    def manual(self, where: Where, message: str, **details: Any) -> Finding:
        """No edit. The message says what is wrong and what to write."""
        return self.finding(Grade.MANUAL, where, message, **details)

    def remark(self, where: Where, message: str, **details: Any) -> Finding:
        """In a conversion: said once, if the program is converted. It stops nothing."""
        return self.manual(where, message, aside=Aside.REMARK, **details)

    def tie(self, where: Where, message: str = "", **details: Any) -> Finding:
        """In a conversion: this keeps the result from running on another backend."""
        return self.manual(where, message, aside=Aside.TIE, **details)

    def finding(
        self, grade: Grade, where: Where, message: str, *fix: Part, **details: Any
    ) -> Finding:
        start, end = self.span(where)
        return Finding(
            path=self.path,
            start=start,
            end=end,
            place=self.source.place(start),
            end_place=self.source.place(end),
            source_line=line_at(self.text, start),
            grade=grade,
            message=message,
            fix=None if grade is Grade.MANUAL else Fix.of(*fix),
            **details,
        )


def line_at(text: str, offset: int) -> str:
    """The line that holds `offset`; of a very long one, the part around it."""
    earliest = max(offset - _LONGEST_QUOTE, 0)
    start = max(text.rfind("\n", earliest, offset) + 1, earliest)
    return text[start : offset + _LONGEST_QUOTE].partition("\n")[0]
