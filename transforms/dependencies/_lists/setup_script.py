"""The requirements in a setup.py, which is read and never run."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from tfcodemod.api import Document
from tfcodemod.syntax.parse import parse

from .pin import PinList, pin_in_quotes

SETUP_KEYWORDS = {"install_requires", "extras_require", "tests_require", "setup_requires"}


def setup_script_lists(document: Document) -> Iterator[PinList]:
    tree = parse(document.text)
    given: dict[str, list[ast.expr]] = {}
    sources: list[tuple[str, ast.expr]] = []
    for node in ast.walk(tree.root):
        match node:
            case ast.keyword(str(name), value) if name in SETUP_KEYWORDS:
                sources.append((name, value))
            case ast.Dict(keys, values):
                items = zip(keys, values, strict=True)
                named = ((getattr(key, "value", None), value) for key, value in items)
                sources += [(name, v) for name, v in named if name and name in SETUP_KEYWORDS]
            case ast.AugAssign(ast.Name(name), _, value):
                given.setdefault(name, []).append(ast.Starred(value))
            case ast.Assign([ast.Name(name)], value) | ast.Call(
                ast.Attribute(ast.Name(name), "append" | "extend"), [value]
            ):
                given.setdefault(name, []).append(value)
    seen: set[ast.AST] = set()
    for keyword, source in sorted(sources, key=lambda found: found[0] != "install_requires"):
        lists, alone = [], []
        for strings, is_list in _strings(source, given, seen):
            found = (pin_in_quotes(document, tree.lines.span(string)) for string in strings)
            if pins := list(filter(None, found)):
                if is_list:
                    lists.append(PinList(pins, keyword != "install_requires"))
                else:  # Nothing can be put beside it, and it cannot be taken out.
                    alone += [replace(pin, removal=None, add_next=None) for pin in pins]
        lists = lists or [PinList([], keyword != "install_requires")]
        lists[0].pins += [replace(pin, is_choice=True) for pin in alone]
        yield from lists


def _strings(
    source: ast.expr, given: dict[str, list[ast.expr]], seen: set[ast.AST]
) -> Iterator[tuple[list[ast.expr], bool]]:
    """The literal lists and lone strings that an expression is made of, also through variables."""
    pending = [(source, True)]  # with whether a string there is a whole requirement
    for node, is_whole in pending:
        if node in seen:
            continue
        seen.add(node)
        match node:
            case ast.List(items) | ast.Tuple(items):
                yield [item for item in items if isinstance(item, ast.Constant)], True
                pending += [(item, True) for item in items if not isinstance(item, ast.Constant)]
            case ast.Constant(str()) if is_whole:
                yield [node], False
            case ast.Name(name):
                values = given.get(name, [])
                # `name += "==1.15"` makes each string a mere piece.
                is_built_up = any(isinstance(value, ast.Starred) for value in values)
                pending += [(value, is_whole and not is_built_up) for value in values]
            case ast.Starred(value):
                pending.append((value, False))
            case ast.Dict(_, values):
                pending += [(value, True) for value in values]
            case ast.IfExp(_, left, right):
                pending += [(left, is_whole), (right, is_whole)]
            case ast.BinOp(left, ast.Add(), right):
                pending += [(left, False), (right, False)]
