"""Rewrites an import statement that asks for names that are gone."""

import ast
import re
from collections.abc import Collection, Iterator

from tfcodemod.analysis.flow import Import, imported_name
from tfcodemod.analysis.names import SUPPORT_PACKAGE, is_under
from tfcodemod.analysis.scopes import alias_name
from tfcodemod.rule.fix import Part
from tfcodemod.rule.module import Module

from ._spelling import spell_builtin, support_for

_FROM = re.compile(r"from[\s\\]+(.*?)[\s\\]+import\b", re.DOTALL)


def rewritten(statement: Import, moves: dict[ast.alias, str], module: Module) -> Iterator[Part]:
    """`moves` gives the new name of each item that changes, or "" for one to take out.

    An item keeps the name that it binds, so that its uses need no edit. Builtins are the exception.
    """
    lines: dict[str, list[str]] = {}
    for alias, new in moves.items():
        if is_under(new, SUPPORT_PACKAGE):
            yield support_for(new.partition(".")[2])
        if new.startswith("builtins."):
            yield from _as_builtin(statement, alias, new.partition(".")[2], module)
        elif new:
            head, item = _split(statement, alias, new)
            lines.setdefault(head, []).append(item)
    items = [item for group in lines.values() for item in group]
    stays = isinstance(statement, ast.Import) or len(moves) == len(statement.names)
    if len(lines) == 1 and len(items) == len(moves) and stays:
        if isinstance(statement, ast.ImportFrom):
            head = next(iter(lines))
            if head == "import":
                yield module.replace(statement, f"{head} {', '.join(items)}")
                return
            yield module.replace(source_span(statement, module), head.split()[1])
        yield from map(module.replace, moves, items)
    else:
        texts = [f"{head} {', '.join(group)}" for head, group in lines.items()]
        yield from taken_apart(statement, moves, texts, module)


def _split(statement: Import, alias: ast.alias, new: str) -> tuple[str, str]:
    """The start of the statement that imports `new`, and the item that follows."""
    parent, _, last = new.rpartition(".")
    head, name = (
        ("import", new) if isinstance(statement, ast.Import) else (f"from {parent} import", last)
    )
    if not parent:
        head = "import"
    local = alias_name(alias)
    is_named = name == local or (not alias.asname and "." in alias.name)
    return head, name if is_named else f"{name} as {local}"


def source_span(statement: ast.ImportFrom, module: Module) -> tuple[int, int]:
    """Where the name after `from` stands."""
    written = _FROM.match(module.text, module.tree.start(statement))
    assert written
    return written.span(1)


def taken_apart(
    statement: Import, moves: Collection[ast.alias], lines: list[str], module: Module
) -> Iterator[Part]:
    """Takes some items out of an import, and puts `lines` after what is left of it."""
    items = statement.names
    kept = [position for position, alias in enumerate(items) if alias not in moves]
    if kept:
        for position, alias in enumerate(items):
            if alias in moves:
                # One that stands before all that stay takes the comma after it.
                yield module.remove_item(items[position:] if position < kept[0] else items, alias)
    elif lines:
        first, *lines = lines
        yield module.replace(statement, first)
    else:
        yield module.remove_statement(statement)
    if lines:
        yield module.lines_after(statement, *lines)


def _as_builtin(statement: Import, alias: ast.alias, name: str, module: Module) -> Iterator[Part]:
    dotted, local = imported_name(statement, alias), alias_name(alias)
    for node in module.nodes(ast.Name) if local != name else ():
        if node.id == local and module.flow.dotted(module.flow.term_of.get(node, 0)) == dotted:
            text, fix = spell_builtin(module, name, node)
            yield [module.replace(node, text), fix]
