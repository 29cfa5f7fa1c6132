"""Code that already allows for several releases of Python or of a library other than TensorFlow."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from tfcodemod.analysis.flow.guards import is_guard
from tfcodemod.analysis.flow.scopes import statements_in
from tfcodemod.syntax.limits import MAX_DEPTH
from tfcodemod.syntax.tree import Tree

_ABOUT_TENSORFLOW = re.compile(r"\b(tf|tensorflow|keras|K)\.|(?i:tf_?v?(\d|ver))")
_ABOUT_PYTHON = re.compile(
    r"(?i:\b_*(is_?)?(py|python)_?[23]\w*)|\bhexversion\b|\bpython_version"
    r"|\bbytes is\b|\bis bytes\b|\bhasattr\("
)
_LOOKED_UP = re.compile(r"^(\w+) = getattr\(.*, None\)$", re.MULTILINE)
# A longer `try` is there for the work that it does, and not to probe for a name.
_LONGEST_PROBE = 6


def has_fallback(node: ast.AST, ancestors: Iterable[ast.AST], tree: Tree) -> bool:
    """Whether `node` runs only where a test or a `try` has found that it can."""
    for above in ancestors:
        if isinstance(above, ast.Try) and is_guard(above, tree):
            is_short = not any(islice(statements_in(above.body), _LONGEST_PROBE, None))
            if is_short or node not in above.body:
                return True
        elif (
            (isinstance(above, ast.If | ast.IfExp) and _tests_release(above.test, tree))
            or (isinstance(above, ast.BoolOp) and _tests_release(above.values[0], tree))
            or (isinstance(above, ast.FunctionDef) and _has_left_before(node, above, tree))
        ):
            return True
        node = above
    return False


@lru_cache(maxsize=MAX_DEPTH)  # Each branch of a long `elif` chain asks about all tests above it.
def _tests_release(test: ast.expr, tree: Tree) -> bool:
    text = tree.text_of(test)
    if text.endswith(" is None") and text.removesuffix(" is None") in _looked_up(tree):
        return True
    is_about_release = _ABOUT_PYTHON.search(text) or is_guard(ast.If(test, [], []), tree)
    return bool(is_about_release) and not _ABOUT_TENSORFLOW.search(text)


@lru_cache(maxsize=1)
def _looked_up(tree: Tree) -> set[str]:
    """The globals that are None where the release lacks something."""
    return set(_LOOKED_UP.findall(tree.text))


def _has_left_before(node: ast.AST, function: ast.FunctionDef, tree: Tree) -> bool:
    """As after `if PY3: return text`."""
    for statement in function.body[:_LONGEST_PROBE]:
        if statement is node:
            break
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Return):
            if _tests_release(statement.test, tree):
                return True
    return False
