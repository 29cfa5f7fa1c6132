"""Rewrites the import statements that name Estimator or one of its private modules."""

import ast
from typing import NamedTuple

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import
from tfcodemod.api import Fix, ImportItem, Module, Reference, needs_support
from tfcodemod.names.dotted import SUPPORT_PACKAGE, V1, is_under

from ._estimator_names import (
    PRIVATE_MODULES,
    PUBLIC,
    SETUP,
    is_constant,
    is_withdrawn,
    name_in_package,
    support_module_for,
)


class _Source(NamedTuple):
    """`from module import member`, which needs the support module `support`."""

    module: str
    member: str
    support: str


def move_import(alias: ast.alias, reference: Reference, module: Module) -> Fix:
    statement = module.parent(alias)
    assert isinstance(statement, Import)
    if isinstance(statement, ast.Import) and not alias.asname:
        # It binds `tensorflow`; each chain that starts there is rewritten where it stands.
        return Fix.of(
            module.replace(alias, f"{V1} as tensorflow" if module.facts.on_v1 else "tensorflow")
        )
    sources = {each: source for each in statement.names if (source := _source(each, module))}
    items = {each: ImportItem(s.module, s.member, alias_name(each)) for each, s in sources.items()}
    supports = [source.support for source in sources.values()]
    setup = import_setup_before(statement, module) if SETUP in supports else None
    return Fix.of(module.redirect_import(statement, items), needs_support(*supports), setup)


def import_setup_before(statement: ast.stmt, module: Module) -> Fix:
    line = f"from {SUPPORT_PACKAGE} import {SETUP}  # noqa: F401  # isort: skip"
    if not module.starts_line(statement):
        line = line.partition("  #")[0]
    # The rank puts it after the lines that select Keras 2.
    edit = module.lines_before(statement, line)._replace(rank=1)
    block = module.span(module.parents[statement])
    return Fix.of(Fix.once(f"{block}:{SETUP}", edit), needs_support(SETUP))


def _source(alias: ast.alias, module: Module) -> _Source | None:
    reference = module.reference(alias)
    if reference is None or is_withdrawn(reference.name):
        return None
    if not any(is_under(reference.name, old) for old in (PUBLIC, *PRIVATE_MODULES)):
        return None
    support = support_module_for(reference)
    if alias.name == "*":
        return _Source(name_in_package(reference).removesuffix(".*"), "*", SETUP)
    if reference.name == PUBLIC:
        return _Source(SUPPORT_PACKAGE, support, support)
    parent, _, member = reference.name.rpartition(".")
    if parent == PUBLIC:
        return _Source(f"{SUPPORT_PACKAGE}.{support}", member, support)
    if is_constant(member):
        return _Source(f"{SUPPORT_PACKAGE}.mode_keys", member, "mode_keys")
    return _Source(name_in_package(reference).rpartition(".")[0], member, SETUP)
