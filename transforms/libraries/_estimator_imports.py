"""Rewrites the import statements that name Estimator or one of its private modules."""

import ast
import re
from typing import NamedTuple

from tfcodemod.analysis.flow import Import
from tfcodemod.analysis.names import SUPPORT_PACKAGE, V1, is_under
from tfcodemod.analysis.scopes import alias_name
from tfcodemod.rule.fix import Fix, NewImport
from tfcodemod.rule.module import Module
from tfcodemod.rule.support import use_support
from tfcodemod.rule.views import Reference

from ._estimator_names import (
    PRIVATE_MODULES,
    PUBLIC,
    SETUP,
    is_constant,
    is_withdrawn,
    name_in_package,
    support_module_for,
)

_FROM_MODULE = re.compile(r"from[\s\\]+([\w.]+)")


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
    sources = {each: _source(each, module) for each in statement.names}
    source = sources[alias]
    assert source
    fix = Fix(needs=use_support(module, source.support, alias).fix.needs)
    if source.support == SETUP:
        fix = Fix.of(fix, import_setup_before(statement, module))
    if isinstance(statement, ast.ImportFrom) and all(
        other and (other.module, other.member) == (source.module, each.name)
        for each, other in sources.items()
    ):
        found = _FROM_MODULE.match(module.text, module.tree.start(statement))
        assert found
        return Fix.of(fix, module.replace(found.span(1), source.module))
    lines = [_line(each, other) for each, other in sources.items() if other]
    if all(sources.values()):
        separator = f"\n{module.indent_of(statement)}" if module.starts_line(statement) else "; "
        return Fix.of(fix, module.replace(statement, separator.join(lines)))
    removal = module.remove_item(statement.names, alias)
    return Fix.of(fix, removal, module.lines_after(statement, _line(alias, source)))


def import_setup_before(statement: ast.stmt, module: Module) -> Fix:
    line = f"from {SUPPORT_PACKAGE} import {SETUP}  # noqa: F401  # isort: skip"
    if not module.starts_line(statement):
        line = line.partition("  #")[0]
    # The rank puts it after the lines that select Keras 2.
    edit = module.lines_before(statement, line)._replace(rank=1)
    block = module.span(module.parents[statement])
    needs = use_support(module, SETUP, statement).fix.needs
    return Fix(imports=(NewImport(f"{block}:{SETUP}", edit),), needs=needs)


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


def _line(alias: ast.alias, source: _Source) -> str:
    local = alias_name(alias)
    renaming = "" if local == source.member else f" as {local}"
    return f"from {source.module} import {source.member}{renaming}"
