import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.scopes import alias_name
from tfcodemod.analysis.flow.statements import Import, imported_name
from tfcodemod.analysis.project.facts import Era
from tfcodemod.analysis.project.outline import eager_switch_statements
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Finding, Fix, Module, Part, rule
from tfcodemod.names.dotted import V1, canonical, is_bare

from .._startup import (
    end_of_imports,
    imports_reaching_tensorflow,
    needs_the_switch,
    top_statement,
)
from ..keras._restoring import places_in, restores_standalone, restoring_key

_SWITCH = f"{V1}.disable_v2_behavior"
_MESSAGE = "TensorFlow 1's graphs, variables, shapes and control flow have to be switched on"


@rule("v1-behavior", nodes={ast.Module})
def switch_on_v1_behavior(_: ast.Module, module: Module) -> Iterator[Finding]:
    """A TensorFlow 1 program calls `disable_v2_behavior()` before it builds anything.

    The switch holds for the whole process, so a module that a current or an eager program also
    imports does not get it. An eager program gets it just before it enables eager execution, and
    so stays eager.
    """
    facts = module.facts
    if not needs_the_switch(facts):
        return
    evidence = f"This is TensorFlow 1 code: {facts.evidence}"
    for statement, fix in _eager(module) if facts.era is Era.TF1_EAGER else _graph(module):
        yield module.safe(statement, _MESSAGE, fix, evidence=evidence)


def _switch(name: str, module: Module) -> list[str]:
    """In IPython, TensorFlow would print a warning about the switch into the cell's output."""
    if not module.path.endswith(".ipynb"):
        return [f"{name}()"]
    logger = f"{name.removesuffix('disable_v2_behavior')}get_logger()"
    return [f'{logger}.addFilter(lambda log: "non-resource" not in log.getMessage())', f"{name}()"]


def _unless_restored(last: ast.stmt, module: Module, *lines: Part) -> Fix:
    """The call that brings standalone Keras back is a switch too, where it follows `last`."""
    places = places_in(module) if restores_standalone(module) else ()
    if any(end_of_imports(module, place) is last for place in places):
        return Fix(needs=(restoring_key(module),))
    return Fix.of(*lines)


def _eager(module: Module) -> Iterator[tuple[ast.stmt, Fix]]:
    for statement, _ in eager_switch_statements(module.flow):
        name, fix = module.spell(_SWITCH, statement)
        yield statement, Fix.of(module.lines_before(statement, *_switch(name, module)), fix)


def _graph(module: Module) -> Iterator[tuple[ast.stmt, Fix]]:
    bindings = [
        (statement, scope, alias)
        for statement, scope in module.flow.imports
        for alias in statement.names
        if _binds_tensorflow(module, statement, alias)
    ]
    in_module = [found for found in bindings if found[1] is module.flow.module_scope]
    done = set()
    for statement, scope, alias in in_module or bindings:
        last = end_of_imports(module, _outside_guards(module, statement))
        if last in done or _is_for_type_checkers(module, statement):
            continue
        done.add(last)
        name, fix = module.imports.spell_after(_SWITCH, last)
        if is_bare(imported_name(statement, alias)) and not fix.needs and alias.name != "*":
            name = f"{alias_name(alias)}.compat.v1.disable_v2_behavior"  # it is rebound later
        yield (
            statement,
            _unless_restored(
                last, module, module.lines_after(last, "", *_switch(name, module)), fix
            ),
        )
        if scope is module.flow.module_scope and not _may_be_skipped(module, last):
            break
    first = next(imports_reaching_tensorflow(module), None)
    if first and not bindings and _has_to_switch_by_itself(module):
        local = module.imports.free_name("tf")
        imported = V1 if module.facts.on_v1 else "tensorflow"
        name = local + _SWITCH.removeprefix(imported)
        lines = [f"import {imported} as {local}", "", *_switch(name, module)]
        top = top_statement(module, first, module.scope_of(first))
        last = end_of_imports(module, top)
        yield first, _unless_restored(last, module, module.lines_after(last, *lines))


def _binds_tensorflow(module: Module, statement: Import, alias: ast.alias) -> bool:
    if isinstance(statement, ast.Import) and alias_name(alias) == "tensorflow" != alias.name:
        return False
    reference = module.reference(alias)
    return bool(reference and canonical(reference.spelled) == "tensorflow")


def _is_for_type_checkers(module: Module, statement: Import) -> bool:
    parent = module.parent(statement)
    return isinstance(parent, ast.If) and module.text_of(parent.test).endswith("TYPE_CHECKING")


def _may_be_skipped(module: Module, statement: ast.stmt) -> bool:
    return any(isinstance(above, ast.If) for above in module.ancestors(statement))


def _outside_guards(module: Module, statement: ast.stmt) -> ast.stmt:
    """The `try` or `if` around an import, where its other branches import TensorFlow as well."""
    parent = module.parent(statement)
    if not isinstance(parent, ast.Try | ast.If):
        return statement
    imports = [node for node in ast.walk(parent) if isinstance(node, Import)]
    ways = [one for one in imports if any(_binds_tensorflow(module, one, a) for a in one.names)]
    return parent if len(ways) > 1 else statement


def _has_to_switch_by_itself(module: Module) -> bool:
    """For a module with no `tf`: whether it builds on import, or nothing that it runs switches."""
    project, facts = module.project, module.facts
    for path in project.programs.imported_by(module.path):
        other = project.facts[path]
        has_tf = {"tensorflow", V1} & set(project.outlines[path].globals.values())
        if has_tf and other.era is Era.TF1_GRAPH and not other.is_shared:
            return False
    if not facts.program_signs & Sign.TENSORFLOW:
        return False
    return facts.is_entry or any(
        module.name_of(call.func).startswith(("tensorflow.", "keras."))
        and module.scope_of(call) is module.flow.module_scope
        for call in module.flow.calls
    )
