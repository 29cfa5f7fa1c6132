"""One code cell: its Python text, and where each character of it stands in the JSON."""

import json

from tfcodemod.source.edit import Edit
from tfcodemod.source.notebooks import json_spans, magics
from tfcodemod.source.notebooks.margin import margin_of
from tfcodemod.source.spelling import Lines, Spelling

# From inside the first string to inside the last: an escape, or the gap between two strings.
_ESCAPE_OR_GAP = r'(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|"\s*,\s*"'


class Cell:
    def __init__(self, number: int, document: str, source: json_spans.Span, version: int) -> None:
        self.number = number
        self._first = document.index('"', source.start) + 1
        stored = document[self._first : document.rindex('"', self._first, source.end)]
        self._ascii_only = document.isascii()

        strings = json.loads(document[source.start : source.end])
        is_list = isinstance(strings, list)
        # Early notebooks kept a list of lines without their line ends.
        bare_lines = version < 4 and is_list and len(strings) > 1 and "\n" not in "".join(strings)
        self._joint = "\n" if bare_lines else ""
        self._gap = _gap_between_strings(document, source) if is_list else ""
        self._string = Spelling(stored, _ESCAPE_OR_GAP, self._meaning)

        self._lines = Lines(self._string.text, *margin_of(self._string.text))
        # No mask of the same length can stand before a compound statement.
        self._untimed = Spelling(self._lines.text, magics.TIMED_BLOCK, _indentation)
        self.source = self._untimed.text
        self.masked = magics.mask(self.source)

    def document_offset(self, offset: int, *, is_early: bool = False) -> int:
        offset = self._untimed.stored_offset(min(offset, len(self.source)), is_early=is_early)
        return self._first + self._string.stored_offset(self._lines.stored_offset(offset))

    def line_at(self, offset: int) -> int:
        offset = self._untimed.stored_offset(min(offset, len(self.source)))
        return self._lines.line_and_column(offset)[0]

    def document_edit(self, edit: Edit) -> Edit:
        """An edit of the cell, as one of the JSON. It may reach into the blank line below."""
        text = edit.text
        if not self.source.endswith("\n") and edit.end > len(self.source):
            # The last line's end is not stored, and neither is that of a new last line.
            text = ("\n" + text if edit.start > len(self.source) else text).removesuffix("\n")
        line_break = self._gap if self._joint else "\\n" + self._gap
        lines = self._lines.spell(text).split("\n")
        stored = line_break.join(
            json.dumps(line, ensure_ascii=self._ascii_only)[1:-1] for line in lines
        )
        # Whole lines go before a `%time`, or take it along.
        has_lines = "\n" in edit.text + self.source[edit.start : edit.end]
        start = self.document_offset(edit.start, is_early=has_lines)
        end = self.document_offset(edit.end, is_early=True)
        return Edit(edit.path, start, max(start, end), stored)

    def _meaning(self, found: str) -> str:
        return self._joint if found.startswith('"') else json.loads(f'"{found}"')


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _gap_between_strings(document: str, source: json_spans.Span) -> str:
    """What closes one line's string and opens the next, in this list's own layout."""
    spans = json_spans.items(document, source.start)
    first, second = next(spans), next(spans, None)
    if second:
        return document[first.end - 1 : second.start + 1]
    return f'",{document[source.start + 1 : first.start]}"'
