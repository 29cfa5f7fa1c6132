"""Where, in a module, the lines go that set up its process."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow import Import, imported_name
from tfcodemod.analysis.scopes import Scope
from tfcodemod.analysis.usage import Sign
from tfcodemod.rule.module import Module


def top_statement(module: Module, node: ast.AST, scope: Scope | None = None) -> ast.stmt:
    """The statement of the module's body, or of `scope`'s, that holds `node`."""
    holder = scope.node if scope else module.tree.root
    top = next(n for n in (node, *module.ancestors(node)) if module.parent(n) is holder)
    assert isinstance(top, ast.stmt)
    return top


def end_of_imports(module: Module, first: ast.stmt) -> ast.stmt:
    """The last of the imports that follow `first` without a break, in its notebook cell."""
    block = module.block_of(first)
    start = module.tree.start(first)
    limit = next((cell for cell in module.source.cell_starts if cell > start), len(module.text))
    last = first
    for statement in block[block.index(first) + 1 :]:
        if not isinstance(statement, Import) or module.tree.start(statement) >= limit:
            break
        last = statement
    return last


def project_imports(module: Module, statement: Import) -> list[str]:
    """The project's files that an import statement names."""
    names = (imported_name(statement, alias).removesuffix(".*") for alias in statement.names)
    return list(filter(None, (module.project.modules.imported(module.path, n) for n in names)))


def reached_from(module: Module, paths: list[str]) -> Iterator[str]:
    """These files, and all that they import."""
    seen = dict.fromkeys([module.path, *paths])
    pending = paths[::-1]
    while pending:
        path = pending.pop()
        yield path
        fresh = [other for other in module.project.facts[path].imports if other not in seen]
        seen.update(dict.fromkeys(fresh))
        pending += fresh


def imports_reaching_tensorflow(module: Module) -> Iterator[Import]:
    """The import statements that can load TensorFlow, in the order of the text."""
    statements = sorted((found for found, _ in module.flow.imports), key=module.tree.start)
    facts = module.project.facts
    for statement in statements:
        reached = reached_from(module, project_imports(module, statement))
        if module.imports.imports_tensorflow(statement) or any(
            facts[path].signs & (Sign.TENSORFLOW | Sign.HIDDEN_KERAS) for path in reached
        ):
            yield statement
