"""What becomes of the imports and assignments that bind a name to a removed library."""

import ast
from collections.abc import Mapping

from tfcodemod.analysis.flow.statements import Import
from tfcodemod.api import ImportItem, Module, Part
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from ._uses import Binding

PLACEHOLDERS = "missing"


def item_for(binding: Binding) -> ImportItem:
    symbol = binding.symbol
    if binding.local == "*":
        return ImportItem(f"{SUPPORT_PACKAGE}.{symbol.in_facade}", "*")
    if symbol.is_missing:
        return ImportItem(
            f"{SUPPORT_PACKAGE}.{PLACEHOLDERS}", last_part(symbol.spelled), binding.local
        )
    return ImportItem.of(f"{SUPPORT_PACKAGE}.{symbol.in_facade}", binding.local)


def rewritten(
    statement: Import | ast.Assign, items: Mapping[ast.AST, ImportItem | None], module: Module
) -> Part:
    """Puts each item in place of its node of the statement. None takes the node out."""
    if not isinstance(statement, ast.Assign):
        return module.redirect_import(
            statement, {a: items[a] for a in statement.names if a in items}
        )
    (item,) = items.values()
    return module.replace(statement, item.line) if item else module.remove_statement(statement)
