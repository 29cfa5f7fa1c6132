"""The requirements in pyproject.toml (the standard tables and Poetry's) and in a Pipfile."""

import re
from collections.abc import Iterator

from tfcodemod.api import Document

from ._pin import Pin, PinList, after_line, pin_in_quotes, without_line
from ._versions import lenient_specifier

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
_TABLE = re.compile(r"^\[([\w.\"-]+)\].*\n((?:(?!\[).*\n?)*)", re.MULTILINE)
_ARRAY = re.compile(
    rf"""^([\w."-]+)[ \t]*=[ \t]*\[((?:{_STRING}|#.*\n|[^\]"'#])*)\]""", re.MULTILINE
)
_ITEM = re.compile(rf"#.*|\{{.*?\}}|({_STRING})")
_KEYED = re.compile(
    r"""^"?(?P<name>[\w.-]+)"?(?P<between>[ \t]*=[ \t]*(?:\{.*?\bversion[ \t]*=[ \t]*)?["'])"""
    r"""(?P<versions>[^"'\n]*)""",
    re.MULTILINE,
)
_KEYED_TABLE = re.compile(r"tool\.poetry\.(.*[.-])?dependencies|(dev-)?packages")
_MAIN_TABLES = {"project", "tool.poetry.dependencies", "packages"}
_TABLES_OF_ARRAYS = {"project.optional-dependencies", "dependency-groups"}


def toml_lists(document: Document) -> Iterator[PinList]:
    text = document.text
    for table in _TABLE.finditer(text):
        is_optional = table[1] not in _MAIN_TABLES
        if _KEYED_TABLE.fullmatch(table[1]):
            keyed = (_keyed_pin(document, match) for match in _KEYED.finditer(text, *table.span(2)))
            yield PinList(list(filter(None, keyed)), is_optional)
        for array in _ARRAY.finditer(text, *table.span(2)):
            if table[1] in _TABLES_OF_ARRAYS or (table[1], array[1]) == ("project", "dependencies"):
                spans = (item.span() for item in _ITEM.finditer(text, *array.span(2)) if item[1])
                pins = (pin_in_quotes(document, span) for span in spans)
                yield PinList(list(filter(None, pins)), is_optional)


def _keyed_pin(document: Document, match: re.Match[str]) -> Pin | None:
    versions = lenient_specifier(match["versions"])
    if versions is None:
        return None
    return Pin(
        match["name"],
        versions,
        match.span(),
        lambda name, wanted: f"{name}{match['between']}{wanted or '*'}",
        without_line(document, match.span()),
        lambda name, wanted: after_line(document, match.start(), f'{name} = "{wanted or "*"}"'),
    )
