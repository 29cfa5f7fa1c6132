"""Text that is spelled differently where it is stored, such as CRLF for a line end."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property


class Spelling:
    """`stored`, with each match of `pattern` replaced by its meaning, and the way back."""

    def __init__(self, stored: str, pattern: str, meaning: Callable[[str], str]) -> None:
        self.stored = stored
        self._ends: list[int] = []
        self._shifts = [0]

        def replace(match: re.Match[str]) -> str:
            meant = meaning(match[0])
            self._shifts.append(self._shifts[-1] + len(match[0]) - len(meant))
            self._ends.append(match.end() - self._shifts[-1])
            return meant

        self.text = re.sub(pattern, replace, stored)

    def stored_offset(self, offset: int, *, is_early: bool = False) -> int:
        """Where stored text means nothing, past it; or, if `is_early`, before it."""
        return (
            offset + self._shifts[(bisect_left if is_early else bisect_right)(self._ends, offset)]
        )


class Lines(Spelling):
    """Text whose lines all end with "\\n", and have lost what the pattern `margin` matches.

    New lines start with `indent`, which is also the default margin.
    """

    def __init__(self, stored: str, indent: str = "", margin: str = "") -> None:
        pattern = rf"\r\n?|(?<![^\r\n])(?:{margin or indent})" if indent else r"\r\n?"
        super().__init__(stored, pattern, lambda found: "\n" if found[0] == "\r" else "")
        self._indent = indent

    def spell(self, text: str) -> str:
        """New text, as it is to be stored."""
        return text.replace("\n", self._line_end + self._indent)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @cached_property
    def _line_end(self) -> str:
        crlf = self.stored.count("\r\n")
        lone = {end: self.stored.count(end) - crlf for end in "\n\r"}
        counts = {**lone, "\r\n": crlf}
        return max(counts, key=counts.__getitem__)
