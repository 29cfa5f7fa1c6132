"""How deeply code may nest."""

import sys

# The most `ast` nodes on a path from the root. `a + b + c` and `elif` chains nest too.
MAX_DEPTH = 2500
# CPython's own limits.
MAX_BRACKETS = 200
MAX_INDENTS = 100

TOO_DEEP = (
    f"nested too deeply: the limits are {MAX_BRACKETS} brackets, {MAX_INDENTS} levels of "
    f"indentation and {MAX_DEPTH} levels of syntax"
)


def allow_recursion(frames_per_level: int) -> None:
    """Raises the recursion limit far enough for a recursive visitor of any accepted tree."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + MAX_DEPTH * frames_per_level))
