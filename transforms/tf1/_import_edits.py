"""Points the items of an import statement at other names, which they bind as they did before."""

import ast
import re
from collections.abc import Iterator, Mapping

from tfcodemod.analysis.flow import Import
from tfcodemod.analysis.names import SUPPORT_PACKAGE, V1, canonical, is_under, last_part
from tfcodemod.analysis.scopes import alias_name
from tfcodemod.rule.fix import Fix, Part
from tfcodemod.rule.module import Module
from tfcodemod.rule.support import use_support
from tfcodemod.source.edit import Edit

from ._fates import can_import
from ._tables import is_attribute_only, parent_of, table

_SOURCE = re.compile(r"from[\s\\]+([\w.]+)")


def redirected(statement: Import, targets: Mapping[ast.alias, str | None], module: Module) -> Fix:
    """An item whose target is None is taken out."""
    needs = [
        Fix(needs=use_support(module, target.partition(".")[2], statement).fix.needs)
        for target in targets.values()
        if target and is_under(target, SUPPORT_PACKAGE)
    ]
    return Fix.of(_edits(statement, targets, module), needs)


def _edits(
    statement: Import, targets: Mapping[ast.alias, str | None], module: Module
) -> Iterator[Part]:
    moving = {alias: target for alias, target in targets.items() if target}
    staying = [alias for alias in statement.names if alias not in targets]
    source = _SOURCE.match(module.text, module.tree.start(statement))
    plain = [a for a, target in moving.items() if a.name != "*" and can_import(target)]
    if source and plain and not staying:
        new_source = parent_of(moving[plain[0]])
        staying = [alias for alias in plain if parent_of(moving[alias]) == new_source]
        yield module.replace(source.span(1), new_source)
        for alias in staying:
            yield module.replace(alias, _item(moving.pop(alias), alias_name(alias)))
    lines = [*dict.fromkeys(line for a, t in moving.items() for line in _lines(a, t, module))]
    if staying:
        yield from _without_the_others(statement.names, staying, module)
        yield module.lines_after(statement, *lines) if lines else None
    elif lines:
        yield module.replace(statement, lines[0])
        yield module.lines_after(statement, *lines[1:]) if lines[1:] else None
    else:
        yield _removal(statement, module)


def _item(target: str, local: str) -> str:
    return local if local == last_part(target) else f"{last_part(target)} as {local}"


def _lines(alias: ast.alias, target: str, module: Module) -> list[str]:
    if alias.name != "*":
        return _binding(target, alias_name(alias), module)
    if not (is_under(target, V1) and is_attribute_only(canonical(target))):
        return [f"from {target} import *"]
    used = {node.id for node in module.nodes(ast.Name)}
    members = table("public")["compat.v1"][canonical(target)].split()
    bindings = (_binding(f"{target}.{name}", name, module) for name in members if name in used)
    return [line for lines in bindings for line in lines] or ["pass"]


def _binding(target: str, local: str, module: Module) -> list[str]:
    target = target.replace(f"{V1}.app.flags", f"{V1}.flags")
    if can_import(target):
        return [f"from {parent_of(target)} import {_item(target, local)}"]
    holder = module.imports.free_name(last_part(parent_of(target)))
    return [*_binding(parent_of(target), holder, module), f"{local} = {holder}.{last_part(target)}"]


def _without_the_others(
    aliases: list[ast.alias], staying: list[ast.alias], module: Module
) -> Iterator[Edit]:
    first = aliases.index(staying[0])
    if first:
        yield module.replace((module.tree.start(aliases[0]), module.tree.start(staying[0])), "")
    yield from (module.remove_item(aliases, one) for one in aliases[first:] if one not in staying)


def _removal(statement: Import, module: Module) -> Edit:
    edit = module.remove_statement(statement)
    # A first line takes its line end along, and new imports may have to go just there.
    takes_line_end = module.text[edit.start : edit.end].endswith("\n")
    return module.replace(statement, "") if takes_line_end else edit
