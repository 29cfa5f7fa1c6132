"""Old modules that leave our sight: passed on as values, or imported from the project's files."""

import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Module

from ._catalog import Symbol, is_removed, look_up
from ._uses import Use

# Endings of a facade's name: it needs the members that the project's text mentions, or them all.
MENTIONED = ".?"
EVERYTHING = ".*"

_BY_NAME = {"builtins.getattr", "builtins.hasattr"}
EVALUATORS = {"builtins.eval", "builtins.exec", "pydoc.locate"}
_LISTING = {"builtins.dir", "builtins.vars", "inspect.getmembers"}


def members_wanted(node: ast.expr, module: Module) -> str:
    """What a facade has to hold, where `node` uses it as a value."""
    parent = module.parent(node)
    if isinstance(parent, ast.Attribute):
        return EVERYTHING if parent.attr == "__dict__" else ""
    if isinstance(parent, ast.Call):
        callee = module.name_of(parent.func)
        if callee in _BY_NAME and len(parent.args) > 1:
            name = module.literal_of(parent.args[1])
            return f".{name}" if isinstance(name, str) and name.isidentifier() else EVERYTHING
        if callee in _LISTING:
            return EVERYTHING
    return MENTIONED


def is_idle(use: Use, module: Module) -> ast.stmt | None:
    """The statement, where all it does is load an old module or silence its warning."""
    parent = module.parents[use.node]
    if isinstance(parent, ast.Expr) and not (use.symbol.member or use.symbol.is_missing):
        return None if module.is_guarded(parent) else parent
    match module.parent(parent):
        case ast.Assign([ast.Attribute(attr="_warning") as target], ast.Constant()) as statement:
            return statement if target is parent else None
    return None


def uses_through_values(module: Module) -> Iterator[Use]:
    """Uses such as `library.conv2d`, where a parameter or an attribute holds the old module."""
    for node in module.nodes(ast.Attribute):
        if isinstance(node.ctx, ast.Load) and not module.name_of(node):
            for value in sorted(module.values_of(node.value), key=lambda value: value.name):
                if value.kind is Kind.NAME and is_removed(value.name):
                    if not look_up(value.name).member:
                        symbol = look_up(f"{value.name}.{node.attr}")
                        yield Use(node, symbol, node.value, value.name)


def uses_through_star(star: Symbol, module: Module) -> Iterator[Use]:
    """Names that a star import brings, where another one beside it hides which does."""
    for node in module.nodes(ast.Name):
        if node.id in star.namespace.members and not module.name_of(node):
            if module.flow.dotted(module.flow.term_of.get(node, 0)) == UNBOUND + node.id:
                if not module.project.modules.resolve(module.path, UNBOUND + node.id):
                    yield Use(node, look_up(f"{star.spelled}.{node.id}"), node, star.spelled)


def texts_in(expression: ast.expr) -> Iterator[tuple[ast.Constant, str]]:
    for node in ast.walk(expression):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node, node.value


def names_evaluated(module: Module) -> set[str]:
    """Each name whose attribute is read by text, as in `eval("slim." + layer)`."""
    return {
        name
        for call in module.flow.calls
        if module.name_of(call.func) in EVALUATORS
        for _, text in texts_in(call)
        for name in re.findall(r"(?<![\w.])(\w+)\.", text)
    }
