"""Finds the requirements in each kind of file that lists them."""

import ast
import posixpath
import re
from collections.abc import Callable, Iterator

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from tfcodemod.rule.document import Document
from tfcodemod.syntax.parse import parse

from ._conda_file import conda_lists
from ._pin import CLAUSES, Pin, PinList, pin_in_quotes, pin_on_line
from ._toml_file import toml_lists

Reader = Callable[[Document], Iterator[PinList]]

_TEXT_FILE = re.compile(r"(^|/)([^/]*requirements[^/]*|requirements/[^/]*)\.(txt|in)$")
_CONDA_FILE = re.compile(r"(environment|conda)[^/]*\.ya?ml$")
_MAIN_TEXT_FILES = {"requirements.txt", "requirements.in", "base.txt"}
_FIRST_WORD = re.compile(r"^[ \t]*(?=\w)", re.MULTILINE)
_INI_SECTION = re.compile(r"^\[(options(?:\.extras_require)?)\]\n((?:(?!\[).*\n?)*)", re.MULTILINE)
_INI_OPTION = re.compile(r"^([\w.-]+)[ \t]*[=:](.*(?:\n(?:[ \t#].*)?$)*)", re.MULTILINE)
_PYTHON = re.compile(
    rf"""^[^#\n]*?\b(?:python_requires|requires-python)["']?[ \t]*[=:][ \t]*["']?({CLAUSES})"""
    r"""|^python_version[ \t]*=[ \t]*["']([\d.]+)""",
    re.MULTILINE,
)
_SETUP_KEYWORDS = {"install_requires", "extras_require", "tests_require", "setup_requires"}


def reader_for(path: str) -> Reader | None:
    name = posixpath.basename(path)
    if _TEXT_FILE.search(path):
        return _text_lists
    if _CONDA_FILE.match(name):
        return conda_lists
    readers = {"pyproject.toml": toml_lists, "Pipfile": toml_lists}
    return {**readers, "setup.py": _setup_script_lists, "setup.cfg": _setup_cfg_lists}.get(name)


def python_lists(document: Document) -> Iterator[PinList]:
    """The Pythons that a package allows, or the one that a Pipfile names."""
    for match in _PYTHON.finditer(document.text):
        try:
            versions = SpecifierSet(match[1] or f"=={match[2]}.*")
        except InvalidSpecifier:
            continue
        spell = (lambda _, wanted: wanted) if match[1] else lambda _, wanted: wanted.lstrip(">=")
        pin = Pin("python", versions, match.span(1 if match[1] else 2), spell, None, lambda *_: [])
        yield PinList([pin], is_optional=True)


def _text_lists(document: Document) -> Iterator[PinList]:
    pins = (pin_on_line(document, m.end(), m[0]) for m in _FIRST_WORD.finditer(document.text))
    *folders, name = document.path.split("/")
    is_optional = name not in _MAIN_TEXT_FILES or "docs" in folders[-1:]
    yield PinList(list(filter(None, pins)), is_optional)


def _setup_cfg_lists(document: Document) -> Iterator[PinList]:
    text = document.text
    for section in _INI_SECTION.finditer(text):
        for option in _INI_OPTION.finditer(text, *section.span(2)):
            if section[1] == "options" and option[1] not in _SETUP_KEYWORDS:
                continue
            lines = list(_FIRST_WORD.finditer(text, *option.span(2)))
            starts = [(line.end(), line[0]) for line in lines]
            if on_key_line := re.match(r"[ \t]*(?=\w)", option[2]):
                starts.insert(0, (option.start(2) + on_key_line.end(), "    "))
            pins = (pin_on_line(document, start, prefix) for start, prefix in starts)
            yield PinList(list(filter(None, pins)), option[1] != "install_requires")


def _setup_script_lists(document: Document) -> Iterator[PinList]:
    tree = parse(document.text)
    given: dict[str, list[ast.expr]] = {}
    sources: list[tuple[str, ast.expr]] = []
    for node in ast.walk(tree.root):
        match node:
            case ast.keyword(str(name), value) if name in _SETUP_KEYWORDS:
                sources.append((name, value))
            case ast.Dict(keys, values):
                items = zip(keys, values, strict=True)
                named = ((getattr(key, "value", None), value) for key, value in items)
                sources += [(name, v) for name, v in named if name and name in _SETUP_KEYWORDS]
            case (
                ast.Assign([ast.Name(name)], value)
                | ast.AugAssign(ast.Name(name), _, value)
                | ast.Call(ast.Attribute(ast.Name(name), "append" | "extend"), [value])
            ):
                given.setdefault(name, []).append(value)
    seen: set[ast.AST] = set()
    for keyword, source in sorted(sources, key=lambda found: found[0] != "install_requires"):
        for strings in _string_lists(source, given, seen):
            pins = (pin_in_quotes(document, tree.lines.span(string)) for string in strings)
            yield PinList(list(filter(None, pins)), keyword != "install_requires")


def _string_lists(
    source: ast.expr, given: dict[str, list[ast.expr]], seen: set[ast.AST]
) -> Iterator[list[ast.expr]]:
    """The literal lists that an expression is made of, following the script's variables."""
    pending = [source]
    for node in pending:
        if node in seen:
            continue
        seen.add(node)
        match node:
            case ast.List(items) | ast.Tuple(items):
                yield [item for item in items if isinstance(item, ast.Constant)]
                pending += items
            case ast.Name(name):
                pending += given.get(name, [])
            case ast.Dict(_, values):
                pending += values
            case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
                pending += [left, right]
