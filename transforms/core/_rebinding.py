"""Whether assigning to an expression is possible, and gives its readers the new value."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from tfcodemod.analysis.flow.scopes import FunctionNode, Scope
from tfcodemod.api import Fix, Kind, Module

from ._assignable import is_assignable
from ._graph_scopes import function_around, traced_by

UPDATES = frozenset({"write", "scatter", "unstack", "split"})
_MOST_STORES = 8


class Rebinding(NamedTuple):
    """What the assignment needs besides itself; or, where it would not help, what to do."""

    declaration: Fix = Fix()
    obstacle: str = ""
    guess: str = ""  # what has to be true of the target


def rebinding_of(module: Module, target: ast.expr) -> Rebinding:
    if isinstance(target, ast.Name):
        return _of_name(module, target)
    can_assign = is_assignable(module, target)
    if can_assign is False:
        return Rebinding(obstacle=f"{module.code(target)} cannot be assigned to: keep the result")
    root = target
    while isinstance(root, ast.Attribute | ast.Subscript):
        root = root.value
    guess = "" if can_assign else "can be assigned to"
    return Rebinding(obstacle=_leak(module, target, root), guess=guess)


def _of_name(module: Module, target: ast.Name) -> Rebinding:
    name, scope = target.id, module.scope_of(target)
    holder = scope.holder_of(name)
    if module.flow.dotted(module.flow.term_of[target]):
        return Rebinding(
            obstacle=f"assigning to `{name}` would not reach the module that it is from"
        )
    if holder is not scope and (leak := _leak(module, target, target)):
        return Rebinding(obstacle=leak)
    if holder is not module.flow.module_scope and not _is_read_later(module, target, holder):
        advice = "return the result, or store it where the array is read"
        return Rebinding(obstacle=f"assigning to `{name}` would not reach the reader: {advice}")
    if original := _original_read_later(module, target):
        return Rebinding(obstacle=f"{module.code(original)} is read later: assign the result to it")
    if holder is scope or name in scope.global_names | scope.nonlocal_names:
        return Rebinding()
    return _declared(module, scope, "nonlocal" if holder.parent else "global", name)


def _declared(module: Module, scope: Scope, keyword: str, name: str) -> Rebinding:
    if not isinstance(scope.node, ast.FunctionDef | ast.AsyncFunctionDef):
        return Rebinding(obstacle=f"`{name}` belongs to another scope: assign the result there")
    first = scope.node.body[ast.get_docstring(scope.node) is not None]
    return Rebinding(Fix.of(module.lines_before(first, f"{keyword} {name}")))


def _leak(module: Module, target: ast.expr, root: ast.expr) -> str:
    """Why a value stored here would outlive the graph that made it, or nothing."""
    scope = module.scope_of(target)
    holder = scope.holder_of(root.id) if isinstance(root, ast.Name) else scope
    is_state = isinstance(target, ast.Attribute) or holder is module.flow.module_scope

    def is_inside(function: FunctionNode) -> bool:
        return _makes_the_array(module, function, target) if is_state else function is holder.node

    if tracer := traced_by(module, target, is_inside):
        return (
            f"assigning to {module.code(target)} would carry a tensor out of {tracer}: "
            "pass the array in, as a loop variable or an argument, and return the new one"
        )
    return ""


def _makes_the_array(module: Module, function: FunctionNode, target: ast.expr) -> bool:
    """Whether `function` makes a TensorArray, by itself or through what it calls by name."""
    makers = {"TensorArray"}
    if isinstance(target, ast.Attribute):
        owners = (
            value.at for value in module.values_of(target.value) if value.kind is Kind.INSTANCE
        )
        makers |= {module.inference.class_(owner)["name"] for owner in owners if owner}
    for call in module.calls_named("TensorArray"):
        makers.add(getattr(function_around(module, call), "name", "TensorArray"))
    return any(
        function_around(module, call) is function
        for maker in makers - {"__init__"}
        for call in module.calls_named(maker)
    )


def _is_read_later(module: Module, target: ast.Name, holder: Scope) -> bool:
    is_elsewhere = module.scope_of(target) is not holder
    return any(
        module.scope_of(read).holder_of(target.id) is holder
        and (is_elsewhere or module.scope_of(read) is not holder or _follows(module, read, target))
        for read in _reads(module, module.variables_named(target.id, holder.node))
    )


def _original_read_later(module: Module, target: ast.Name) -> ast.expr | None:
    """What `target` is a second name for, or an item of, where that goes on being used."""
    for statement in module.definitions.defining(target)[:_MOST_STORES]:
        match statement:
            case ast.Assign(value=original) | ast.For(iter=original):
                if _is_used_after(module, original, target) and not _is_passed_on(module, target):
                    return original
    return None


def _is_passed_on(module: Module, target: ast.Name) -> bool:
    """Whether the variable is later stored or returned, so that its new value goes somewhere."""
    for read in module.variables_named(target.id, module.scope_of(target).node)[-_MOST_STORES:]:
        if not isinstance(module.parent(read), ast.Attribute) and _follows(module, read, target):
            return True
    return False


def _is_used_after(module: Module, original: ast.expr, target: ast.Name) -> bool:
    if isinstance(original, ast.Subscript):
        original = original.value
    if isinstance(original, ast.Attribute):
        return True  # it outlives the function
    if not isinstance(original, ast.Name) or original.id == target.id:
        return False
    names = module.variables_named(original.id, module.scope_of(target).node)
    return any(
        module.tree.start(read) > module.tree.start(target) for read in _reads(module, names)
    )


def _reads(module: Module, names: list[ast.Name]) -> Iterator[ast.Name]:
    """Not counting those that only lose another write."""
    for name in reversed(names):
        method = module.parent(name)
        call = module.call_of(method) if isinstance(method, ast.Attribute) else None
        is_lost = call and call.is_discarded and call.method in UPDATES
        if not is_lost:
            yield name


def _follows(module: Module, read: ast.Name, write: ast.Name) -> bool:
    if module.tree.start(read) >= module.tree.end(module.statement_of(write)):
        return True
    loops = {up for up in module.ancestors(write) if isinstance(up, ast.For | ast.While)}
    return any(above in loops for above in module.ancestors(read))
