"""Finds the requirements in each kind of file that lists them."""

import posixpath
import re
from collections.abc import Callable, Iterator

from tfcodemod.api import Document

from .._versions import lenient_specifier
from .conda_file import conda_lists
from .pin import CLAUSES, Pin, PinList, Pythons, pin_on_line
from .setup_script import SETUP_KEYWORDS, setup_script_lists
from .toml_file import toml_lists

Reader = Callable[[Document], Iterator[PinList]]

_TEXT_FILE = re.compile(
    r"(^|/)([^/]*(requirement|constraints)[^/]*|requirements/[^/]*)\.(txt|in|pip)$"
)
_CONDA_FILE = re.compile(r"(.*[._-])?(env|conda)[^/]*(?<!lock)\.ya?ml$")
_MAIN_TEXT_FILE = re.compile(r"(requirements?|base)\.\w+")
_FIRST_WORD = re.compile(r"(?<!\\\n)^[ \t]*(?=\w)", re.MULTILINE)
_CONDA_EXPORT = re.compile(r"^[\w.-]+=\d[\w.]*(?:=\S+)?[ \t]*$", re.MULTILINE)
_INCLUDE = re.compile(
    r"""^[ \t]*(?:-[ \t]+["']?)?(?:-(?=[rc])|--)(r(?:equirement)?|c(?:onstraint)?)"""
    r"""[ \t=]*["']?(?:file:)?([^\s"']+)""",
    re.MULTILINE,
)
# How setup.cfg and pyproject.toml take their requirements from files.
_FROM_FILES = re.compile(
    r"^(?:install_requires[ \t]*=[ \t]*file:|dependencies[ \t]*=[ \t]*\{[ \t]*file[ \t]*=)(.*)",
    re.MULTILINE,
)
_INI_SECTION = re.compile(r"^\[(options(?:\.extras_require)?)\]\n((?:(?!\[).*\n?)*)", re.MULTILINE)
_INI_OPTION = re.compile(r"^([\w.-]+)[ \t]*[=:](.*(?:\n(?:[ \t#].*)?$)*)", re.MULTILINE)
_PYTHON_RANGE = re.compile(
    rf"""^[^#\n]*?\b(python_requires|requires-python)["']?[ \t]*[=:][ \t]*["']?({CLAUSES})""",
    re.MULTILINE,
)
_IN_PIPFILE = re.compile(r"""^python(_full)?_version([ \t]*=[ \t]*["'])([\d.]+)""", re.MULTILINE)
_ONLY_VERSION = re.compile(r"\s*(?:python-)?(\d\.\d+(?:\.\d+)?)\s*")


def reader_for(path: str) -> Reader | None:
    name = posixpath.basename(path)
    if _TEXT_FILE.search(path.lower()):
        return constraints if "constraints" in name.lower() else _text_lists
    if _CONDA_FILE.match(name.lower()):
        return conda_lists
    return {
        "pyproject.toml": toml_lists,
        "Pipfile": toml_lists,
        "setup.py": setup_script_lists,
        "setup.cfg": _setup_cfg_lists,
        ".python-version": _python_file,
        "runtime.txt": _python_file,
    }.get(name)


def included_by(document: Document) -> Iterator[tuple[str, Reader]]:
    """The files that `-r`, `-c` and their like name, whatever they are called."""
    named = [(name, option[0] == "c") for option, name in _INCLUDE.findall(document.text)]
    for names in _FROM_FILES.findall(document.text):
        named += [(name, False) for name in re.findall(r"[\w./-]+", names)]
    for name, constrains in named:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(document.path), name))
        yield path, constraints if constrains else _text_lists


def python_lists(document: Document) -> Iterator[PinList]:
    """The Pythons that a package allows, or the one that a Pipfile names."""
    locked = Pythons.LOCKED_BY_POETRY if "poetry" in document.text else Pythons.LOCKED
    for match in _PYTHON_RANGE.finditer(document.text):
        if (versions := lenient_specifier(match[2])) is not None:
            role = locked if match[1] == "requires-python" else Pythons.ALLOWED
            pin = Pin("python", versions, match.span(2), lambda _, wanted: wanted, pythons=role)
            yield PinList(is_optional=True, python=pin)
    is_pipfile = posixpath.basename(document.path) == "Pipfile"
    for match in _IN_PIPFILE.finditer(document.text) if is_pipfile else ():
        yield from _chosen(match[3], match.span(), f"python_version{match[2]}")


def _python_file(document: Document) -> Iterator[PinList]:
    if match := _ONLY_VERSION.fullmatch(document.text):
        yield from _chosen(match[1], match.span(1))


def _chosen(version: str, span: tuple[int, int], key: str = "") -> Iterator[PinList]:
    def spell(_: str, wanted: str) -> str:
        return key + wanted.strip("=.*")

    if (versions := lenient_specifier(f"={version}")) is not None:
        pin = Pin("python", versions, span, spell, pythons=Pythons.CHOSEN)
        yield PinList(is_optional=True, python=pin)


def _text_lists(document: Document) -> Iterator[PinList]:
    if _CONDA_EXPORT.search(document.text):
        return  # What `conda list --export` writes has no place for pip's packages.
    pins = (pin_on_line(document, m.end(), m[0]) for m in _FIRST_WORD.finditer(document.text))
    *folders, name = document.path.lower().split("/")
    is_optional = not _MAIN_TEXT_FILE.fullmatch(name) or "docs" in folders[-1:]
    yield PinList(list(filter(None, pins)), is_optional)


def constraints(document: Document) -> Iterator[PinList]:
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
