"""Which modules get the lines that set up their process, and where these go."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.scopes import Scope
from tfcodemod.analysis.flow.statements import Import, imported_name
from tfcodemod.analysis.project.facts import ModuleFacts
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Module


def needs_the_switch(facts: ModuleFacts) -> bool:
    """Whether this module is to get `disable_v2_behavior()`, where it has a place for it."""
    if not facts.era.is_tf1 or facts.is_shared or facts.signs & Sign.DISABLES_V2:
        return False
    if facts.program_signs & Sign.CONVERTED:
        return False
    # A program that was set up by hand works as it is, until old names show that it cannot.
    if facts.program_signs & Sign.DISABLES_V2:
        return facts.on_v1 and bool(facts.signs & Sign.TF1_NAME)
    if not facts.program_signs & (Sign.DISABLES_EAGER | Sign.ENABLES_EAGER):
        return True
    is_old = facts.program_signs & (Sign.TF1_NAME | Sign.LEFTOVER)
    return bool(is_old) or (facts.on_v1 and not facts.program_signs & Sign.V1_ALIAS)


def has_v1_behavior(facts: ModuleFacts) -> bool:
    """Whether every program that runs this module has the switch, once it is migrated."""
    is_switched = bool(facts.program_signs & Sign.DISABLES_V2) and not facts.is_shared
    return is_switched or needs_the_switch(facts)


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
    found = (module.project.modules.imported(module.path, name) for name in names)
    return [path for path in found if path and path != module.path]


def imports_reaching_tensorflow(module: Module) -> Iterator[Import]:
    """The import statements that can load TensorFlow, in the order of the text."""
    statements = sorted((found for found, _ in module.flow.imports), key=module.tree.start)
    facts = module.project.facts
    for statement in statements:
        reached = module.project.programs.imported_by(
            module.path, project_imports(module, statement)
        )
        if module.imports.imports_tensorflow(statement) or any(
            facts[path].signs & (Sign.TENSORFLOW | Sign.HIDDEN_KERAS) for path in reached
        ):
            yield statement
