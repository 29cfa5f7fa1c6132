"""A requirement where a file states it, and the edits that fit its place."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from tfcodemod.rule.document import Document, Span
from tfcodemod.rule.fix import Part
from tfcodemod.source.edit import Edit

_CLAUSE = r"(?:===?|~=|!=|[<>]=?)[ \t]*[\w.*+!-]+"
CLAUSES = rf"{_CLAUSE}(?:[ \t]*,[ \t]*{_CLAUSE})*"
_REQUIREMENT = re.compile(
    rf"(?P<name>[A-Za-z0-9][\w.-]*)(?P<extras>\[[\w, .-]*\])?"
    rf"(?:[ \t]*(?P<versions>{CLAUSES})|[ \t]*\((?P<bracketed>{CLAUSES})\))?"
    r"(?![\w.:/+@-]|[ \t]*@)(?=(?P<marker>[ \t]*;)?)"
)

# Writes a requirement, given as a name and a specifier, the way that one place needs it.
Spell = Callable[[str, str], str]


@dataclass(frozen=True)
class Pin:
    written_name: str
    versions: SpecifierSet
    span: Span  # what `spell` replaces
    spell: Spell
    removal: Edit | None  # None where a command would be left with nothing to install
    add_next: Callable[[str, str], Part]  # another requirement, in the same list
    extras: str = ""
    is_conda: bool = False
    has_marker: bool = False

    @property
    def name(self) -> str:
        return canonicalize_name(self.written_name)


@dataclass(eq=False)
class PinList:
    """Requirements that are installed together."""

    pins: list[Pin] = field(default_factory=list)
    is_optional: bool = False


def plain(name: str, versions: str) -> str:
    return name + versions


def requirement_at(text: str, start: int, end: int) -> tuple[re.Match[str], SpecifierSet] | None:
    """The PEP 508 requirement that starts at `start`, without its marker. None for a URL."""
    match = _REQUIREMENT.match(text, start, end)
    try:
        return match and (match, SpecifierSet(match["versions"] or match["bracketed"] or ""))
    except InvalidSpecifier:
        return None


def line_around(text: str, offset: int) -> Span:
    end = text.find("\n", offset)
    return text.rfind("\n", 0, offset) + 1, len(text) if end < 0 else end


def without_line(document: Document, span: Span) -> Edit:
    """Takes out the line that holds `span`. A comment after it stays."""
    start, end = line_around(document.text, span[0])
    comment = document.text.find("#", span[1], end)
    if comment >= 0:
        indent = len(document.text[start:end]) - len(document.text[start:end].lstrip())
        return document.replace((start + indent, comment), "")
    return document.replace((start, min(end + 1, len(document.text))), "")


def after_line(document: Document, offset: int, line: str) -> Edit:
    end = line_around(document.text, offset)[1]
    if end == len(document.text):
        return document.insert(end, f"\n{line}")
    return document.insert(end + 1, f"{line}\n")


def pin_on_line(document: Document, start: int, prefix: str) -> Pin | None:
    """A requirement with a line to itself. The lines of its list start with `prefix`."""
    found = requirement_at(document.text, start, line_around(document.text, start)[1])
    if found is None:
        return None
    match, versions = found
    removal = without_line(document, match.span())
    if len(prefix) != start - line_around(document.text, start)[0]:  # it follows a key
        removal = document.replace(match.span(), "")
    return Pin(
        match["name"],
        versions,
        match.span(),
        plain,
        removal,
        lambda name, wanted: after_line(document, start, prefix + name + wanted),
        match["extras"] or "",
        has_marker=bool(match["marker"]),
    )


def pin_in_quotes(document: Document, span: Span) -> Pin | None:
    """A requirement as a string, with its quotes at `span`, in a list of Python or TOML."""
    text, (start, end) = document.text, span
    quote = text[start]
    found = requirement_at(text, start + 1, end - 1) if quote in "'\"" else None
    if found is None:
        return None
    match, versions = found
    line_start, line_end = line_around(text, start)
    indent, rest = text[line_start:start], text[end:line_end]
    comma = re.match(r"[ \t]*,[ \t]*", rest)
    is_alone = not indent.strip() and not rest[comma.end() if comma else 0 :].split("#")[0].strip()

    def add_next(name: str, wanted: str) -> Edit:
        item = f"{quote}{name}{wanted}{quote}"
        if is_alone and comma:
            return after_line(document, start, f"{indent}{item},")
        return document.insert(start, f"{item},\n{indent}" if is_alone else f"{item}, ")

    removal = document.replace((start, end + (comma.end() if comma else 0)), "")
    removal = without_line(document, span) if is_alone else removal
    return Pin(
        match["name"],
        versions,
        match.span(),
        plain,
        removal,
        add_next,
        match["extras"] or "",
        has_marker=bool(match["marker"]),
    )
