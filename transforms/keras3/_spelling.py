"""How a step writes a name of Keras 3."""

import ast

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.api import Fix, ImportItem, Module, Reference, Spelling, needs_support, use_support
from tfcodemod.names.dotted import SUPPORT_PACKAGE, is_under

_SYNONYMS = {"keras.Input": ["keras.layers.Input"]}


def from_root(module: Module, name: str, at: ast.AST) -> Spelling:
    """Goes through `keras` or `tensorflow` itself, which is right before the imports move too."""
    root = name.partition(".")[0]
    if root != "keras":
        text, fix = module.spell(root, at)
    elif _has_keras(module, at):
        text, fix = root, Fix()
    else:
        text = root if _is_free_for_keras(module) else module.imports.free_name(root)
        fix = module.imports.add_statement(ImportItem("", root, text).line, at, True)
    return Spelling(text + name.removeprefix(root), fix)


def spelled(module: Module, name: str, at: ast.AST) -> Spelling:
    """The shortest way to a name of Keras 3, once the imports have moved."""
    if is_under(name, "keras.ops"):
        found = module.spell(name, at, "keras.ops")
        if found.text.startswith("ops.") and not module.project.modules.imported(
            module.path, "ops"
        ):
            return found
    ways = (module.spell(it, at) for it in (name, *_SYNONYMS.get(name, ())))
    return next((it for it in ways if not it.fix.imports), None) or from_root(module, name, at)


def to_helper(module: Module, reference: Reference, member: str) -> Fix | None:
    """Makes a mention or an import stand for `FILE.MEMBER`. None where its import sees to that."""
    node = reference.node
    if isinstance(node, ast.alias):
        statement = module.parent(node)
        assert isinstance(statement, ast.Import | ast.ImportFrom)
        target = f"{SUPPORT_PACKAGE}.{member}"
        return Fix.of(module.redirect_import(statement, {node: target}), needs_support(member))
    is_imported = isinstance(node, ast.Name) and _is_bound_to(module, node)
    if is_under(reference.name, "keras") and is_tested_for(node, module):
        # What Keras itself makes, or loads, is no instance of the helper.
        text, fix = from_root(module, reference.name, node)
        return Fix.of(module.replace(node, text), fix) if is_imported else None
    if is_imported:
        return None
    text, fix = use_support(module, member, node)
    return Fix.of(module.replace(node, text), fix)


def is_tested_for(class_: ast.AST, module: Module) -> bool:
    parent = module.parent(class_)
    call = module.parent(parent) if isinstance(parent, ast.Tuple) else parent
    return isinstance(call, ast.Call) and module.call(call).name == "builtins.isinstance"


def is_passed_on(alias: ast.alias, module: Module) -> bool:
    """Whether an import takes a library's name from one of the project's own modules."""
    statement = module.parent(alias)
    if not isinstance(statement, ast.ImportFrom):
        return False
    source = "." * statement.level + (statement.module or "")
    return bool(statement.level or module.project.modules.imported(module.path, source))


def _is_bound_to(module: Module, name: ast.Name) -> bool:
    return name.id in module.scope_of(name).holder_of(name.id).local_names


def _has_keras(module: Module, at: ast.AST) -> bool:
    is_later = module.scope_of(at) is not module.flow.module_scope
    return module.scope_of(at).holder_of("keras") is module.flow.module_scope and any(
        alias_name(alias) == "keras" and _binds_keras(alias, module)
        for statement, _ in module.flow.imports
        if module.parent(statement) is module.tree.root
        if is_later or module.tree.end(statement) <= module.span(at)[0]
        for alias in statement.names
    )


def _binds_keras(alias: ast.alias, module: Module) -> bool:
    """`import keras.layers` does, and `import keras.backend as keras` does not."""
    name = module.name_of(alias)
    return name == "keras" or (is_under(name, "keras") and not alias.asname)


def _is_free_for_keras(module: Module) -> bool:
    names = module.variables_named("keras", module.tree.root)
    aliases = (it for statement, _ in module.flow.imports for it in statement.names)
    is_stored = module.variables_named("keras", module.tree.root, ast.Store) or any(
        alias_name(it) == "keras" and not _binds_keras(it, module) for it in aliases
    )
    return not is_stored and all(module.name_of(name) == "keras" for name in names)
