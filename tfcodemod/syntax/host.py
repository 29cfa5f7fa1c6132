"""Has the running Python parse a respelled text, and moves the nodes back to the original."""

import ast
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tfcodemod.errors import FileError
from tfcodemod.syntax.limits import TOO_DEEP
from tfcodemod.syntax.lines import Lines
from tfcodemod.syntax.python2.kinds import Change


def host_parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except SyntaxError as error:
        raise FileError(error.msg, error.lineno or 1) from None
    except ValueError as error:
        raise FileError(str(error)) from None
    except (RecursionError, MemoryError):
        raise FileError(TOO_DEEP) from None


class Respelling:
    """`text[start:end]` after `changes`, which are in order. One inside another is left out."""

    def __init__(self, text: str, start: int, end: int, changes: Sequence[Change]) -> None:
        self._changes = [Change(start, start, "")]
        self._new_starts = [0]
        pieces = []
        length = 0
        for change in changes:
            if change.start >= start:
                pieces += [text[start : change.start], change.text]
                self._changes.append(change)
                self._new_starts.append(length + change.start - start)
                length, start = self._new_starts[-1] + len(change.text), change.end
        self.text = "".join(pieces) + text[start:end]

    def parse(self, original: Lines) -> ast.Module:
        """A node that a change wrote gets the place of what the change replaced."""
        lines = Lines(self.text)
        try:
            root = host_parse(self.text)
        except FileError as error:
            offset = lines.start(min(error.line, lines.number(len(self.text))))
            raise FileError(error.cause, original.number(self._old_start(offset))) from None
        for node in ast.walk(root):
            if hasattr(node, "lineno"):
                start, end = lines.span(node)
                original.place(node, self._old_start(start), self._old_end(end))
        return root

    def _old_start(self, offset: int) -> int:
        change, beyond = self._after(bisect_right(self._new_starts, offset) - 1, offset)
        return change.start if beyond < 0 else change.end + beyond

    def _old_end(self, offset: int) -> int:
        change, beyond = self._after(max(bisect_left(self._new_starts, offset) - 1, 0), offset)
        return change.end + max(beyond, 0)

    def _after(self, index: int, offset: int) -> tuple[Change, int]:
        change = self._changes[index]
        return change, offset - self._new_starts[index] - len(change.text)
