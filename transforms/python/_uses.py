"""What is done with the value of an expression."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.kinds import Values
from tfcodemod.analysis.values.refinement import Refinement
from tfcodemod.api import Call, Module

_TYPE_TESTS = ("builtins.isinstance", "builtins.type", "numpy.isscalar")
_MOST_USES = 50


def refined(refinement: type[Refinement], node: ast.AST, module: Module) -> Values:
    term = module.flow.term_of.get(node, 0)
    return refinement.of(module.inference).values(Ref(module.path, term))


def reads_of(node: ast.expr, module: Module) -> Iterator[ast.expr]:
    """The expression, and the names through which its very value is read again."""
    user = module.parent(node)
    named = user.optional_vars if isinstance(user, ast.withitem) else None
    for use in module.uses_of(named or node):
        if isinstance(use, ast.expr) and not isinstance(getattr(use, "ctx", None), ast.Store):
            yield use


def taker_of(node: ast.AST, module: Module) -> Call | None:
    """The call that `node` is an argument of."""
    user = module.parent(node)
    if isinstance(user, ast.keyword):
        user = module.parent(user)
    return module.call(user) if isinstance(user, ast.Call) and user.func is not node else None


def method_called_on(node: ast.AST, module: Module) -> Call | None:
    user = module.parent(node)
    return module.call_of(user) if isinstance(user, ast.Attribute) else None


def is_told_apart(node: ast.expr, module: Module) -> bool:
    """Whether the code tests the type of this value, so that only some of its kinds get here."""
    takers = (taker_of(use, module) for use in module.uses_of(node)[:_MOST_USES])
    return any(taker and taker.name in _TYPE_TESTS for taker in takers)


def is_defined_in_project(member: str, module: Module) -> bool:
    """Whether a class of the project has this member, so that an unknown object may be of it."""
    return bool(module.inference.modules_that("define", member))
