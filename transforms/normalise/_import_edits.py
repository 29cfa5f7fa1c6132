"""Points imports at names of TensorFlow, some of which cannot be imported, or of `tf_legacy`."""

import ast
from collections.abc import Mapping

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import
from tfcodemod.api import Fix, ImportItem, Module, needs_support
from tfcodemod.names.dotted import SUPPORT_PACKAGE, V1, canonical, is_under, last_part

from ._fates import can_import
from ._tables import is_attribute_only, parent_of, table


def redirected(statement: Import, targets: Mapping[ast.alias, str | None], module: Module) -> Fix:
    """An item whose target is None is taken out."""
    new = {alias: name and _target(alias, name, module) for alias, name in targets.items()}
    copied = (name for name in targets.values() if name and is_under(name, SUPPORT_PACKAGE))
    needs = needs_support(*(name.partition(".")[2] for name in copied))
    return Fix.of(module.redirect_import(statement, new), needs)


def _target(alias: ast.alias, name: str, module: Module) -> str | list[str]:
    if alias.name != "*":
        return name if can_import(name) else _binding(name, alias_name(alias), module)
    if not (is_under(name, V1) and is_attribute_only(canonical(name))):
        return f"{name}.*"
    used = {node.id for node in module.nodes(ast.Name)}
    members = table("public")["compat.v1"][canonical(name)].split()
    bindings = (
        _binding(f"{name}.{member}", member, module) for member in members if member in used
    )
    return [line for lines in bindings for line in lines] or ["pass"]


def _binding(name: str, local: str, module: Module) -> list[str]:
    name = name.replace(f"{V1}.app.flags", f"{V1}.flags")
    if can_import(name):
        return [ImportItem.of(name, local).line]
    holder = module.imports.free_name(last_part(parent_of(name)))
    return [*_binding(parent_of(name), holder, module), f"{local} = {holder}.{last_part(name)}"]
