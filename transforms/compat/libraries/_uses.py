"""Where a module mentions a removed library: the names that it binds to one, and its uses."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from tfcodemod.analysis.flow.scopes import Scope, alias_name
from tfcodemod.analysis.flow.statements import Import, imported_name
from tfcodemod.api import Module, Reference
from tfcodemod.names.dotted import canonical, is_under

from ._catalog import Symbol, is_removed, look_up


@dataclass(frozen=True, eq=False)
class Binding:
    """An item of an import, or an assignment such as `slim = tf.contrib.slim`."""

    statement: Import | ast.Assign
    node: ast.alias | ast.expr
    local: str
    holder: Scope
    symbol: Symbol


@dataclass(frozen=True, eq=False)
class Use:
    """`node` stands for the symbol; `anchor` is the first part of it that names a library."""

    node: ast.expr
    symbol: Symbol
    anchor: ast.expr
    anchor_name: str

    @property
    def is_direct(self) -> bool:
        """Whether it starts at `tf`, and not at a name that is bound to the removed library."""
        return not is_removed(self.anchor_name)


def is_stale(reference: Reference, module: Module) -> bool:
    if not is_removed(reference.name):
        return False
    # In newer code these work as they are.
    may_work = is_under(reference.name, "tensorflow.python") or module.is_guarded(reference.node)
    return module.era.is_tf1 or not may_work


def mentions(module: Module) -> tuple[list[Binding], list[Use]]:
    bindings: list[Binding] = []
    uses: list[Use] = []
    for reference in module.references:
        if not is_stale(reference, module):
            continue
        node, symbol = reference.node, look_up(reference.name.removesuffix(".*"))
        if binding := _binding(node, symbol, module):
            bindings.append(binding)
        elif isinstance(node, ast.expr):
            use = use_at(node, reference.name, symbol, module)
            if not is_misattributed(use, module):
                uses.append(use)
    return bindings, uses


def use_at(chain: ast.expr, name: str, symbol: Symbol, module: Module) -> Use:
    """The use in a chain of attributes that stands for `name`, and may go on past the symbol."""
    parts = [part for part in parts_of(chain) if module.name_of(part)]
    node = parts[min(name.count(".") - symbol.spelled.count("."), len(parts) - 1)]
    return Use(node, symbol, parts[-1], module.name_of(parts[-1]))


def parts_of(chain: ast.expr) -> Iterator[ast.expr]:
    """`a.b.c`, `a.b`, `a`."""
    yield chain
    while isinstance(chain, ast.Attribute):
        chain = chain.value
        yield chain


def _binding(node: ast.expr | ast.alias, symbol: Symbol, module: Module) -> Binding | None:
    statement = module.parents[node]
    match statement, node:
        case ((ast.Import() | ast.ImportFrom()), ast.alias()):
            if not is_removed(canonical(imported_name(statement, node))):
                return None  # it comes from a module of the project, which is fixed by itself
            local = alias_name(node)
        case (ast.Assign([ast.Name(local)]), ast.Attribute()):
            if symbol.member and not symbol.is_missing:
                return None
        case _:
            return None
    return Binding(statement, node, local, module.scope_of(statement).holder_of(local), symbol)


def is_misattributed(use: Use, module: Module) -> bool:
    """A lone star import is credited with every name that nothing else binds."""
    symbol, anchor = use.symbol, use.anchor
    if not (symbol.is_missing and isinstance(anchor, ast.Name) and anchor is use.node):
        return False
    is_unbound = anchor.id not in module.scope_of(anchor).holder_of(anchor.id).local_names
    return is_unbound and symbol.member not in symbol.namespace.members
