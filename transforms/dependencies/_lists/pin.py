"""A requirement where a file states it, and the edits that fit its place."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tfcodemod.api import Document, Edit, Part, Span

from .markers import apart_from_python, pythons_of_marker

_GAP = r"(?:[ \t]|\\\n)*"
_CLAUSE = rf"(?:===?|~=|!=|[<>]=?){_GAP}[\w.*+!-]+"
CLAUSES = rf"{_CLAUSE}(?:{_GAP},{_GAP}{_CLAUSE})*"
_REQUIREMENT = re.compile(
    rf"(?P<name>[A-Za-z0-9][\w.-]*)(?P<extras>\[[\w, .-]*\])?"
    rf"(?:{_GAP}{CLAUSES}|{_GAP}\({CLAUSES}\))?(?={_GAP}(?:[;#\"']|--|$))"
)
_COMMENT_OR_OPTION = re.compile(r"\s(?:#|--).*")
_SEMICOLON = re.compile(rf"{_GAP};{_GAP}")
_REST_OF_LINE = re.compile(r"(?:.*\\\n)*.*")

# Writes a requirement, given as a name and a specifier, the way that one place needs it.
Spell = Callable[[str, str], str]


class Condition(NamedTuple):
    """An environment marker, or what stands for one in a table of TOML."""

    pythons: frozenset[str]  # those of TensorFlow's on which it can hold
    rest: str  # what else it asks
    span: Span  # of the requirement with it
    spell: Callable[[str, str, bool], str]  # as `Spell`, for any Python; with `rest`, or without


class Pythons(Enum):
    """What a file's version of Python says."""

    ALLOWED = auto()  # pip only checks that it runs on one of them
    LOCKED = auto()  # every requirement must suit all of them
    LOCKED_BY_POETRY = auto()  # and that goes for upper bounds too
    CHOSEN = auto()  # one of them is installed, the latest


@dataclass(frozen=True)
class Pin:
    written_name: str
    versions: SpecifierSet
    span: Span  # what `spell` replaces
    spell: Spell
    removal: Part = None  # None where a command would be left with nothing to install
    add_next: Callable[[str, str], Part] | None = None  # another requirement, in the same list
    extras: str = ""
    condition: Condition | None = None
    is_choice: bool = False  # setup.py may take another in its place, so it covers no other pin
    is_conda: bool = False
    has_build: bool = False
    in_extras: Callable[[str], Part] | None = None  # renames it in Poetry's extras; "" drops it
    pythons: Pythons | None = None

    @property
    def name(self) -> str:
        return canonicalize_name(self.written_name)

    @property
    def can_apply(self) -> bool:
        return self.condition is None or bool(self.condition.pythons)


@dataclass(eq=False)
class PinList:
    """Requirements that are installed together."""

    pins: list[Pin] = field(default_factory=list)
    is_optional: bool = False
    installs: bool = True  # constraints do not
    keys: frozenset[str] = frozenset()  # of a table, which takes a name once; also those of URLs
    python: Pin | None = None  # with an empty span where it is not written, but has to be


def plain(name: str, versions: str) -> str:
    return name + versions


def pin_between(text: str, start: int, end: int) -> Pin | None:
    """The PEP 508 requirement that fills a span, with no edits yet. None for a URL."""
    match = _REQUIREMENT.match(text, start, end)
    written = text[start:end].replace("\\\n", "").replace('\\"', '"').replace("\\'", "'")
    try:
        whole = Requirement(_COMMENT_OR_OPTION.sub("", written))
    except InvalidRequirement:
        return None
    if match is None or match["name"] != whole.name:
        return None
    pin = Pin(whole.name, whole.specifier, match.span(), plain, extras=match["extras"] or "")
    return replace(pin, condition=_condition(text, pin.span, end)) if whole.marker else pin


def _condition(text: str, span: Span, end: int) -> Condition | None:
    if (semicolon := _SEMICOLON.match(text, span[1], end)) is None:
        return None
    marker = _COMMENT_OR_OPTION.sub("", text[semicolon.end() : end]).rstrip()
    rest = apart_from_python(marker)

    def spell(name: str, wanted: str, keeps_rest: bool) -> str:
        return name + wanted + (semicolon[0] + rest if rest and keeps_rest else "")

    whole = (span[0], semicolon.end() + len(marker))
    return Condition(pythons_of_marker(marker), rest, whole, spell)


def line_around(text: str, offset: int) -> Span:
    """With the lines that a backslash joins to its end."""
    rest = _REST_OF_LINE.match(text, offset)
    return text.rfind("\n", 0, offset) + 1, rest.end() if rest else offset


def without_line(document: Document, span: Span) -> Edit:
    """Takes out the line that holds `span`. A comment after it stays."""
    start, end = line_around(document.text, span[0])[0], line_around(document.text, span[1])[1]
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
    text = document.text
    line_start, end = line_around(text, start)
    if prefix.endswith(("'", '"')):  # YAML
        end = text.find(prefix[-1], start, end)
    if (pin := pin_between(text, start, end)) is None:
        return None
    follows_key = len(prefix) != start - line_start
    return replace(
        pin,
        removal=document.replace(pin.span, "") if follows_key else without_line(document, pin.span),
        add_next=lambda name, wanted: after_line(document, start, prefix + name + wanted),
    )


def pin_in_quotes(document: Document, span: Span) -> Pin | None:
    """A requirement as a string, with its quotes at `span`, in a list of Python or TOML."""
    text, (start, end) = document.text, span
    quote = text[start]
    pin = pin_between(text, start + 1, end - 1) if quote in "'\"" else None
    if pin is None:
        return None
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
    return replace(pin, removal=removal, add_next=add_next)
