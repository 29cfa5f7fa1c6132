"""Finds the requirements in each kind of file that lists them."""

import posixpath
import re
from collections.abc import Callable, Iterator

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from tfcodemod.api import Document

from ._conda_file import conda_lists
from ._pin import CLAUSES, Pin, PinList, pin_on_line
from ._setup_script import SETUP_KEYWORDS, setup_script_lists
from ._toml_file import toml_lists

Reader = Callable[[Document], Iterator[PinList]]

_TEXT_FILE = re.compile(
    r"(^|/)([^/]*(requirement|constraints)[^/]*|requirements/[^/]*)\.(txt|in|pip)$"
)
_CONDA_FILE = re.compile(r"(.*[._-])?(env|conda)[^/]*(?<!lock)\.ya?ml$")
_MAIN_TEXT_FILE = re.compile(r"(requirements?|base)\.\w+")
_FIRST_WORD = re.compile(r"(?<!\\\n)^[ \t]*(?=\w)", re.MULTILINE)
_INCLUDE = re.compile(r"^[ \t]*(?:-(?=[rc])|--)(r(?:equirement)?|c(?:onstraint)?)[ =]*(\S+)", re.M)
_INI_SECTION = re.compile(r"^\[(options(?:\.extras_require)?)\]\n((?:(?!\[).*\n?)*)", re.MULTILINE)
_INI_OPTION = re.compile(r"^([\w.-]+)[ \t]*[=:](.*(?:\n(?:[ \t#].*)?$)*)", re.MULTILINE)
_PYTHON = re.compile(
    rf"""^[^#\n]*?\b(?:python_requires|requires-python)["']?[ \t]*[=:][ \t]*["']?({CLAUSES})"""
    r"""|^python_version[ \t]*=[ \t]*["']([\d.]+)""",
    re.MULTILINE,
)


def reader_for(path: str) -> Reader | None:
    name = posixpath.basename(path)
    if _TEXT_FILE.search(path.lower()):
        return _constraints if "constraints" in name.lower() else _text_lists
    if _CONDA_FILE.match(name.lower()):
        return conda_lists
    readers = {"pyproject.toml": toml_lists, "Pipfile": toml_lists}
    return {**readers, "setup.py": setup_script_lists, "setup.cfg": _setup_cfg_lists}.get(name)


def included_by(document: Document, reader: Reader) -> Iterator[tuple[str, Reader]]:
    """The files that `-r` and `-c` name, whatever they are called."""
    for match in _INCLUDE.finditer(document.text) if reader in (_text_lists, _constraints) else ():
        path = posixpath.normpath(posixpath.join(posixpath.dirname(document.path), match[2]))
        yield path, _constraints if match[1].startswith("c") else reader


def python_lists(document: Document) -> Iterator[PinList]:
    """The Pythons that a package allows, or the one that a Pipfile names."""
    for match in _PYTHON.finditer(document.text):
        try:
            versions = SpecifierSet(match[1] or f"=={match[2]}.*")
        except InvalidSpecifier:
            continue
        spell = (lambda _, wanted: wanted) if match[1] else lambda _, wanted: wanted.lstrip(">=")
        pin = Pin("python", versions, match.span(1 if match[1] else 2), spell, None, None)
        yield PinList([pin], is_optional=True)


def _text_lists(document: Document) -> Iterator[PinList]:
    pins = (pin_on_line(document, m.end(), m[0]) for m in _FIRST_WORD.finditer(document.text))
    *folders, name = document.path.lower().split("/")
    is_optional = not _MAIN_TEXT_FILE.fullmatch(name) or "docs" in folders[-1:]
    yield PinList(list(filter(None, pins)), is_optional)


def _constraints(document: Document) -> Iterator[PinList]:
    for found in _text_lists(document):
        yield PinList(found.pins, is_optional=True, installs=False)


def _setup_cfg_lists(document: Document) -> Iterator[PinList]:
    text = document.text
    for section in _INI_SECTION.finditer(text):
        for option in _INI_OPTION.finditer(text, *section.span(2)):
            if section[1] == "options" and option[1] not in SETUP_KEYWORDS:
                continue
            lines = list(_FIRST_WORD.finditer(text, *option.span(2)))
            starts = [(line.end(), line[0]) for line in lines]
            if on_key_line := re.match(r"[ \t]*(?=\w)", option[2]):
                starts.insert(0, (option.start(2) + on_key_line.end(), "    "))
            pins = (pin_on_line(document, start, prefix) for start, prefix in starts)
            yield PinList(list(filter(None, pins)), option[1] != "install_requires")
