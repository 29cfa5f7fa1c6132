"""Python nests each `elif` in the arm before it. Walked so, a chain costs its length squared."""

import ast
from collections.abc import Iterable, Iterator

from tfcodemod.analysis.flow.fallbacks import has_fallback
from tfcodemod.analysis.flow.guards import is_guard
from tfcodemod.syntax.tree import Tree

ARMS_VISITED = 16


def arms_after(arm: ast.If) -> Iterator[ast.If]:
    while len(arm.orelse) == 1 and isinstance(arm.orelse[0], ast.If):
        arm = arm.orelse[0]
        yield arm


def shortcuts_in(nodes: Iterable[ast.AST], tree: Tree) -> dict[ast.AST, ast.AST]:
    """From each late arm of a long chain, the next arm that a walk to the root has to visit.

    Those are the first arms, and the first later one that tests the release. `nodes` has parents
    before their children.
    """
    shortcuts: dict[ast.AST, ast.AST] = {}
    seen: set[ast.AST] = set()
    for node in nodes:
        if isinstance(node, ast.If) and node not in seen:
            arms = [node, *arms_after(node)]
            seen.update(arms)
            stop, found = arms[:ARMS_VISITED][-1], {(False, False)}
            for arm in arms[ARMS_VISITED:]:
                shortcuts[arm] = stop
                tests = is_guard(arm, tree), has_fallback(arm.test, [arm], tree)
                if tests not in found:
                    stop = arm
                    found.add(tests)
    return shortcuts
