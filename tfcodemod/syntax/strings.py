"""Finds where string literals end, and the fields of f-strings as Python 3.12 reads them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tfcodemod.syntax.limits import MAX_FIELDS, TOO_DEEP
from tfcodemod.syntax.lines import error_at

OPENING = r"""(?P<prefix>(?i:[bftu]r?|r[bft]?|))(?P<quote>'''|\"\"\"|'|")"""
_OPENING = re.compile(OPENING)
_WORD_OPENING = r"""(?P<string>(?:\b(?i:[bftu]r?|r[bft]?))?['"])"""
_STRING_OR_COMMENT = re.compile(rf"""(?=[#'"bfrtuBFRTU])(?:#.*|{_WORD_OPENING})""")
_IN_FIELD = re.compile(rf"{_WORD_OPENING}|#.*|[=!<>]=|[][(){{}}:!=]")
_AFTER_EXPRESSION = re.compile(r"(?P<echo>=(?:\s|#.*)*)?(?:(?P<conversion>![rsa])(?:\s|#.*)*)?")


class Text(NamedTuple):
    """A run of an f-string between its fields."""

    start: int
    end: int


class Field(NamedTuple):
    """`{expression=!r:spec}`, braces included."""

    start: int
    end: int
    expression_end: int
    echo_end: int | None
    conversion_start: int | None
    colon: int | None
    spec: "list[Text | Field]"


class Literal(NamedTuple):
    """One string literal. `prefix` is in lower case, and only f- and t-strings have `parts`."""

    start: int
    end: int
    prefix: str
    quote: str
    parts: list[Text | Field]

    @property
    def body(self) -> Text:
        return Text(self.start + len(self.prefix + self.quote), self.end - len(self.quote))

    @property
    def fields(self) -> list[Field]:
        return [part for part in self.parts if isinstance(part, Field)]


def has_fields(prefix: str) -> bool:
    """A t-string is written as an f-string is."""
    return "f" in prefix or "t" in prefix


def scan_literal(text: str, start: int, depth: int = 0) -> Literal:
    """The literal whose prefix or quote is at `start`."""
    opening = _OPENING.match(text, start)
    assert opening
    literal = Literal(start, start, opening["prefix"].lower(), opening["quote"], [])
    if has_fields(literal.prefix):
        parts, end = _scan_parts(text, opening.end(), literal, literal.quote, depth)
        return literal._replace(end=end, parts=parts)
    for mark in _marks(literal.quote, "").finditer(text, opening.end()):
        if mark[0] == literal.quote:
            return literal._replace(end=mark.end())
        if mark[0] == "\n":
            break
    raise error_at(text, start, "unterminated string literal")


def literals_and_comments(text: str, start: int, end: int) -> Iterator[Literal | Text]:
    """The outermost string literals of a stretch of code, and its comments as `Text`."""
    while found := _STRING_OR_COMMENT.search(text, start, end):
        item = scan_literal(text, found.start()) if found["string"] else Text(*found.span())
        yield item
        start = item.end


@cache
def _marks(quote: str, prefix: str) -> re.Pattern[str]:
    """Matches what can end a run of text, and the escapes that hide such a thing."""
    marks = [quote] if len(quote) == 3 else [quote, "\n"]
    if not has_fields(prefix):
        return re.compile("|".join([*marks, r"\\[\s\S]"]))
    named_escape = [] if "r" in prefix else [r"\\N\{[\w -]*\}"]
    return re.compile("|".join([*marks, *named_escape, r"\\[^{}]", "[{}]"]))


def _scan_parts(
    text: str, start: int, literal: Literal, closer: str, depth: int
) -> tuple[list[Text | Field], int]:
    """Reads up to `closer`: the literal's quote, or the brace that ends a format spec."""
    parts: list[Text | Field] = []
    in_spec = closer == "}"
    position = start
    while mark := _marks(literal.quote, literal.prefix).search(text, position):
        position = mark.end()
        if mark[0][0] == "\\" or (in_spec and mark[0] == "\n"):
            continue
        if mark[0] in ("{", "}") and not in_spec and text.startswith(mark[0], position):
            position += 1
            continue
        if start < mark.start():
            parts.append(Text(start, mark.start()))
        if mark[0] == closer:
            return parts, position
        if mark[0] != "{":
            break
        parts.append(_scan_field(text, mark.start(), literal, depth + 1))
        start = position = parts[-1].end
    raise error_at(text, literal.start, "unterminated f-string, or a single '}' in it")


def _scan_field(text: str, start: int, literal: Literal, depth: int) -> Field:
    if depth > MAX_FIELDS:
        raise error_at(text, start, TOO_DEEP)
    expression_end = _expression_end(text, start + 1, depth)
    after = _AFTER_EXPRESSION.match(text, expression_end)
    assert after
    echo_end = after.end("echo") if after["echo"] else None
    conversion = after.start("conversion") if after["conversion"] else None
    if text.startswith("}", after.end()):
        return Field(start, after.end() + 1, expression_end, echo_end, conversion, None, [])
    if not text.startswith(":", after.end()):
        raise error_at(text, start, "f-string: expecting '}'")
    spec, end = _scan_parts(text, after.end() + 1, literal, "}", depth)
    return Field(start, end, expression_end, echo_end, conversion, after.end(), spec)


def _expression_end(text: str, position: int, depth: int) -> int:
    brackets = 0
    while mark := _IN_FIELD.search(text, position):
        position = mark.end()
        if mark["string"]:
            position = scan_literal(text, mark.start(), depth).end
        elif brackets == 0 and mark[0] in ("}", ":", "!", "="):
            return mark.start()
        elif mark[0] in ("(", "[", "{"):
            brackets += 1
        elif mark[0] in (")", "]", "}"):
            brackets -= 1
    return len(text)
