"""Splits Python 2 or 3 into tokens. fissix's own tokenizer cannot see into f-strings."""

import keyword
import re
from dataclasses import dataclass

from tfcodemod.syntax.limits import MAX_BRACKETS, MAX_CHAIN, MAX_INDENTS, TOO_DEEP
from tfcodemod.syntax.lines import error_at
from tfcodemod.syntax.strings import OPENING, Field, Text, scan_literal

KEYWORDS = frozenset(keyword.kwlist) - {"True", "False", "None", "async", "await", "nonlocal"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_DIGITS = r"[0-9](?:_?[0-9])*"
_TOKEN = re.compile(
    rf"""[ \t\f]*(?:
      (?P<STRING>{OPENING})
    | (?P<NAME>[^\x00-@\[-^`{{-\x7f][^\x00-/:-@\[-^`{{-\x7f]*)
    | (?P<NUMBER>(?i:0x[0-9a-f_]+l?|0o[0-7_]+l?|0b[01_]+l?
        |(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:e[-+]?{_DIGITS})?[jl]?))
    | (?P<operator>(?:\*\*|//|<<|>>|[-+*/%&|^@<>=:])=|\*\*|//|<<|>>|->|<>|!=
        |[-+*/%&|^@<>=:~.,;`()\[\]{{}}])
    | (?P<NEWLINE>\n)
    | (?P<skipped>\#.*|\\\n|\Z)
    | (?P<stray>.)
    )""",
    re.VERBOSE,
)
_INDENTATION = re.compile(r"[ \t\f]*")


@dataclass(slots=True)
class Token:
    """`label` is what the grammar calls it: NAME, NUMBER, or a keyword's or operator's text."""

    label: str
    start: int
    end: int
    # For an opening bracket, the index of the token that closes it.
    closer: int = 0


class Tokenizer:
    """`tokens` always ends with ENDMARKER. Space and comments lie between the tokens."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = []
        # The first indentation whose meaning depends on the width of a tab.
        self.ambiguous_indentation: int | None = None
        self._open: list[Token] = []
        self._chained = 0
        self._indents = [(0, 0)]
        self._line_start: int | None = 0
        self._scan(0, len(text))
        if self._open:
            bracket = self._open[-1]
            raise error_at(text, bracket.start, f"'{bracket.label}' was never closed")
        ending = ["NEWLINE"] * (self._line_start is None) + ["DEDENT"] * (len(self._indents) - 1)
        self.tokens += [Token(label, len(text), len(text)) for label in [*ending, "ENDMARKER"]]

    def _scan(self, position: int, limit: int) -> None:
        while position < limit:
            found = _TOKEN.match(self.text, position, limit)
            assert found
            assert found.lastgroup
            kind = found.lastgroup
            start, position = found.span(kind)
            if kind == "skipped":
                continue
            if kind == "NEWLINE":
                self._end_line(start)
                continue
            if self._line_start is not None:
                self._indent(self._line_start)
            if kind == "operator":
                self._add_operator(found[kind], start, position)
            elif kind == "STRING":
                position = self._add_string(start)
            elif kind == "stray":
                raise error_at(self.text, start, f"invalid character {found[kind]!r}")
            else:
                label = found[kind] if found[kind] in KEYWORDS else kind
                self.tokens.append(Token(label, start, position))

    def _end_line(self, offset: int) -> None:
        if not self._open:
            if self._line_start is None:
                self.tokens.append(Token("NEWLINE", offset, offset + 1))
            self._line_start = offset + 1
            self._chained = 0

    def _indent(self, start: int) -> None:
        self._line_start = None
        found = _INDENTATION.match(self.text, start)
        assert found
        space = found[0].rpartition("\f")[2]
        width, length = len(space.expandtabs(8)), len(space)
        if width > self._indents[-1][0]:
            consistent = length > self._indents[-1][1]
            self._indents.append((width, length))
            self.tokens.append(Token("INDENT", start, found.end()))
            if len(self._indents) > MAX_INDENTS:
                raise error_at(self.text, start, TOO_DEEP)
        else:
            while width < self._indents[-1][0]:
                self._indents.pop()
                self.tokens.append(Token("DEDENT", found.end(), found.end()))
            if width != self._indents[-1][0]:
                cause = "unindent does not match any outer indentation level"
                raise error_at(self.text, start, cause)
            consistent = length == self._indents[-1][1]
        if not consistent and self.ambiguous_indentation is None:
            self.ambiguous_indentation = start

    def _add_operator(self, label: str, start: int, end: int) -> None:
        self._chained = 0 if label == "," else self._chained + 1
        if self._chained > MAX_CHAIN:
            raise error_at(self.text, start, TOO_DEEP)
        token = Token(label, start, end)
        if label in _CLOSERS:
            self._open.append(token)
            if len(self._open) > MAX_BRACKETS:
                raise error_at(self.text, start, TOO_DEEP)
        elif label in (")", "]", "}"):
            if not self._open or _CLOSERS[self._open[-1].label] != label:
                raise error_at(self.text, start, f"unmatched '{label}'")
            self._open.pop().closer = len(self.tokens)
        self.tokens.append(token)

    def _add_string(self, start: int) -> int:
        literal = scan_literal(self.text, start)
        if literal.fields:
            self.tokens.append(Token("f-start", start, literal.body.start))
            self._add_parts(literal.parts)
            self.tokens.append(Token("f-end", literal.body.end, literal.end))
        else:
            self.tokens.append(Token("STRING", start, literal.end))
        return literal.end

    def _add_parts(self, parts: list[Text | Field]) -> None:
        for part in parts:
            if isinstance(part, Text):
                self.tokens.append(Token("f-text", part.start, part.end))
                continue
            self._add_operator("{", part.start, part.start + 1)
            self._scan(part.start + 1, part.expression_end + (part.echo_end is not None))
            if part.conversion_start is not None:
                conversion = part.conversion_start
                self.tokens.append(Token("f-conversion", conversion, conversion + 2))
            if part.colon is not None:
                self.tokens.append(Token(":", part.colon, part.colon + 1))
                self._add_parts(part.spec)
            self._add_operator("}", part.end - 1, part.end)
