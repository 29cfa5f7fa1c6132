"""Rewrites the imports and assignments that bind a name to a removed library."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tfcodemod.analysis.flow import Import
from tfcodemod.analysis.names import SUPPORT_PACKAGE, last_part
from tfcodemod.rule.module import Module
from tfcodemod.source.edit import Edit

from ._uses import Binding

PLACEHOLDERS = "missing"
_COMMA = re.compile(r"[ \t]*,[ \t]*(?P<end>\n)?")


class Item(NamedTuple):
    """`from module import name as local`."""

    module: str
    name: str
    local: str

    @property
    def text(self) -> str:
        return self.name if self.name == self.local else f"{self.name} as {self.local}"


def item_for(binding: Binding) -> Item:
    symbol = binding.symbol
    if symbol.is_missing and binding.local != "*":
        return Item(f"{SUPPORT_PACKAGE}.{PLACEHOLDERS}", last_part(symbol.spelled), binding.local)
    module, _, name = f"{SUPPORT_PACKAGE}.{symbol.in_facade}".rpartition(".")
    if binding.local == "*":
        return Item(f"{module}.{name}", "*", "*")
    return Item(module, name, binding.local)


def rewritten(
    statement: Import | ast.Assign, items: Mapping[ast.AST, Item | None], module: Module
) -> Iterator[Edit]:
    """Edits that put each item in place of its node of the statement. None takes the node out."""
    wanted = {node: item for node, item in items.items() if item}
    aliases = [] if isinstance(statement, ast.Assign) else statement.names
    staying = [alias for alias in aliases if alias not in items]
    if not staying and wanted and isinstance(statement, ast.ImportFrom):
        source = next(iter(wanted.values())).module
        staying = [alias for alias in aliases if alias in wanted and wanted[alias].module == source]
        yield module.replace(_module_span(statement, module), source)
        for alias in staying:
            if (item := wanted.pop(alias)).name != alias.name:
                yield module.replace(alias, item.text)
    lines = _import_lines(list(wanted.values()))
    if staying:
        yield from _without_others(aliases, staying, module)
    elif lines:
        yield module.replace(statement, lines.pop(0))
    else:
        yield module.remove_statement(statement)
    if lines:
        yield module.lines_after(statement, *lines)


def _module_span(statement: ast.ImportFrom, module: Module) -> tuple[int, int]:
    start = module.text.index("tensorflow", module.tree.start(statement))
    end = module.text.rindex("import", start, module.tree.start(statement.names[0]))
    if statement.module and module.text.startswith(statement.module, start):
        end = start + len(statement.module)
    return start, start + len(module.text[start:end].rstrip())


def _import_lines(items: Sequence[Item]) -> list[str]:
    by_module: dict[str, list[str]] = {}
    for item in items:
        by_module.setdefault(item.module, []).append(item.text)
    return [f"from {name} import {', '.join(texts)}" for name, texts in by_module.items()]


def _without_others(
    aliases: list[ast.alias], staying: list[ast.alias], module: Module
) -> Iterator[Edit]:
    first = aliases.index(staying[0])
    for position, alias in enumerate(aliases):
        if alias in staying:
            continue
        start, end = module.span(alias)
        line_start, rest = module.tree.line_start(start), _COMMA.match(module.text, end)
        if rest and rest["end"] and not module.text[line_start:start].strip():
            yield module.replace((line_start, rest.end()), "")
        elif position < first and rest:
            yield module.replace((start, rest.start("end") if rest["end"] else rest.end()), "")
        else:
            yield module.remove_item(aliases, alias)
