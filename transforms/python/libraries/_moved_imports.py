"""Rewrites an import statement that asks for names that are gone."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import
from tfcodemod.api import ImportItem, Module, Part
from tfcodemod.names.dotted import SUPPORT_PACKAGE, is_under

from .._spelling import spell_builtin, support_for


def rewritten(statement: Import, moves: dict[ast.alias, str], module: Module) -> Iterator[Part]:
    """`moves` gives the new name of each item that changes, or "" for one to take out.

    An item keeps the name that it binds, so that its uses need no edit. Builtins are the exception.
    """
    for alias, new in moves.items():
        if is_under(new, SUPPORT_PACKAGE):
            yield support_for(new.partition(".")[2])
        if new.startswith("builtins."):
            yield from _as_builtin(statement, alias, new.partition(".")[2], module)
    targets = {alias: _target(statement, alias, new, module) for alias, new in moves.items()}
    yield module.redirect_import(statement, targets)


def _target(
    statement: Import, alias: ast.alias, new: str, module: Module
) -> str | ImportItem | None:
    local = alias_name(alias)
    if new.startswith("builtins."):
        return new if module.project.modules.is_borrowed(module.path, local) else None
    if new and isinstance(statement, ast.Import):
        return ImportItem("", new, "" if not alias.asname and "." in alias.name else local)
    return new or None


def _as_builtin(statement: Import, alias: ast.alias, name: str, module: Module) -> Iterator[Part]:
    local = alias_name(alias)
    for node in module.definitions.reading(statement, local) if local != name else ():
        if module.flow.dotted(module.flow.term_of[node]):  # it can hold nothing else
            text, fix = spell_builtin(module, name, node)
            yield [module.replace(node, text), fix]
