"""`global` after a use of its name, which Python only warned of until 3.6."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.expressions import Comprehension
from tfcodemod.analysis.flow.scopes import Scope
from tfcodemod.api import Finding, Module, Part


def late_globals(module: Module) -> Iterator[Finding]:
    statements = module.nodes(ast.Global)
    first_uses = _first_uses(module, {name for one in statements for name in one.names})
    for statement in statements:
        scope, start = module.scope_of(statement), module.tree.start(statement)
        if not any(first_uses.get((scope, name), start) < start for name in statement.names):
            continue
        fix: Part = module.remove_statement(statement)  # At module level it never did anything.
        if isinstance(scope.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            first = scope.node.body[ast.get_docstring(scope.node) is not None]
            fix = module.move_statements([statement], before=first)
        yield module.safe(statement, "today's Python refuses `global` after a use of the name", fix)


def _first_uses(module: Module, names: set[str]) -> dict[tuple[Scope, str], int]:
    uses: dict[tuple[Scope, str], int] = {}
    for node in module.nodes(ast.Name) if names else ():
        if node.id in names and not any(
            isinstance(above, Comprehension) for above in module.ancestors(node)
        ):
            key, start = (module.scope_of(node), node.id), module.tree.start(node)
            uses[key] = min(start, uses.get(key, start))
    return uses
