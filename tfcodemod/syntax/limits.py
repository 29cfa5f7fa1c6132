"""How deeply code may nest."""

import ast
import sys

from tfcodemod.errors import FileError
from tfcodemod.syntax.lines import Lines

# The most `ast` nodes on a path from the root. `a + b + c` and `elif` chains nest too.
MAX_DEPTH = 2500
# Operators and brackets with no comma or line end between them. Past this, the depth is not worked
# out, which would take a tree.
MAX_CHAIN = 20 * MAX_DEPTH
# Fields of f-strings, one inside another.
MAX_FIELDS = 50
# CPython's own limits.
MAX_BRACKETS = 200
MAX_INDENTS = 100

TOO_DEEP = (
    f"nested too deeply: the limits are {MAX_BRACKETS} brackets, {MAX_INDENTS} levels of "
    f"indentation, {MAX_FIELDS} f-string fields and {MAX_DEPTH} levels of syntax"
)


def allow_recursion(frames_per_level: int) -> None:
    """Raises the recursion limit far enough for a recursive visitor of any accepted tree."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + MAX_DEPTH * frames_per_level))


def check_depth(root: ast.Module, lines: Lines) -> None:
    """Refuses a tree that is deeper than MAX_DEPTH."""
    pending: list[tuple[ast.AST, int]] = [(root, 1)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, ast.stmt | ast.expr):
            if depth >= MAX_DEPTH:
                raise FileError(TOO_DEEP, node.lineno)
            # Each level takes a character or more, so short code needs no look inside.
            # Decorators stand before the line that their definition starts on.
            length = lines.start((node.end_lineno or 0) + 1) - lines.start(node.lineno)
            if depth + length < MAX_DEPTH and not getattr(node, "decorator_list", None):
                continue
        pending.extend((child, depth + 1) for child in ast.iter_child_nodes(node))
