"""The statements that set a process up for Keras 2, and the imports that nothing needs any more."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.api import Module
from tfcodemod.knowledge.keras.legacy_switch import statements_setting_it
from tfcodemod.names.dotted import SUPPORT_PACKAGE, is_under
from tfcodemod.names.keras import Api, has

SWITCHES = frozenset(
    f"tensorflow.{name}"
    for name in "disable_v2_behavior disable_eager_execution enable_eager_execution "
    "enable_v2_behavior reset_default_graph".split()
)
_PATCHES = (f"{SUPPORT_PACKAGE}.keras_behavior.", f"{SUPPORT_PACKAGE}.keras_standalone.")
_WARM_UPS = {f"_make_{step}_function" for step in ("predict", "test", "train")}
_NOT_FOR_THEIR_EFFECT = ("keras.backend", "tensorflow", "tensorflow_addons", SUPPORT_PACKAGE)


class Leftovers(NamedTuple):
    statements: list[ast.stmt]
    imports: list[ast.alias]
    nodes: set[ast.AST]  # all that goes with them


@lru_cache(maxsize=1)
def leftovers_of(module: Module) -> Leftovers:
    statements = [*_switches(module), *statements_setting_it(module.tree)]
    nodes = {node for statement in statements for node in ast.walk(statement)}
    imports = [
        alias
        for statement, _ in module.flow.imports
        for alias in statement.names
        if _is_idle(alias, nodes, module) or _is_repeated(alias, module)
    ]
    imports += [it for it in _early_os(nodes, module) if it not in imports]
    return Leftovers(statements, imports, nodes.union(imports))


def _switches(module: Module) -> Iterator[ast.stmt]:
    for call in map(module.call, module.flow.calls):
        is_filter = call.method == "addFilter" and "non-resource" in module.text_of(call.node)
        is_switch = call.name in SWITCHES or call.name.startswith(_PATCHES)
        is_switch = is_switch or call.method in _WARM_UPS
        if call.is_discarded and (is_switch or is_filter):
            yield module.statement_of(call.node)


def _is_repeated(alias: ast.alias, module: Module) -> bool:
    """Several old imports can each have become `import keras`."""
    if (alias.name, alias.asname) != ("keras", None) or module.path.endswith(".ipynb"):
        return False
    return alias in _plain_imports("keras", module)[1:]


def _plain_imports(name: str, module: Module) -> list[ast.alias]:
    on_top = (it for it in module.tree.root.body if isinstance(it, ast.Import))
    return [it for one in on_top for it in one.names if (it.name, it.asname) == (name, None)]


def _early_os(leaving: set[ast.AST], module: Module) -> list[ast.alias]:
    """The one that a migration put before the owner's own, for its switch."""
    alike = _plain_imports("os", module)
    reads = module.variables_named("os", module.tree.root) if len(alike) > 1 else ()
    early = [it for it in reads if it.lineno <= alike[1].lineno]
    return alike[:1] if early and leaving.issuperset(early) else []


def _is_idle(alias: ast.alias, leaving: set[ast.AST], module: Module) -> bool:
    name, local = module.name_of(alias), alias_name(alias)
    uses = module.variables_named(local, module.tree.root)
    if not (name and leaving.issuperset(uses)) or module.is_guarded(alias):
        return False
    if local == "*":
        return name.removesuffix(".*") == "keras.backend" and not _uses_backend(module)
    if module.project.modules.is_borrowed(module.path, local):
        return False
    if uses:
        return True
    is_gone = is_under(name, "keras") and not has(Api.KERAS3, name)
    reference = module.reference(alias)
    is_ours = reference and any(is_under(reference.name, it) for it in _NOT_FOR_THEIR_EFFECT)
    is_listed = "__all__" in module.text and f'"{local}"' in module.text.replace("'", '"')
    if module.path.endswith("__init__.py") and name.count(".") and name != "keras.backend":
        return False
    return (
        bool(is_gone or is_ours or name == "keras" or local == "keras_optimizers") and not is_listed
    )


def _uses_backend(module: Module) -> bool:
    return any(it.name.startswith("keras.backend.") for it in module.references if not it.is_import)
