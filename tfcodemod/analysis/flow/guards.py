"""Code that already allows for more than one release, and so is evidence of none."""

import ast
import re
from functools import lru_cache

from tfcodemod.syntax.tree import Tree

_MISSING = re.compile(r"\b(ImportError|ModuleNotFoundError|AttributeError|NameError)\b")
_ANY_ERROR = re.compile(r"(Base)?Exception$")
_RELEASE_TEST = re.compile(
    r"__version__|version_info|\bVERSION\b|\bPY[23]\b|(?i:(tf|tensorflow|keras|py\w*)_?(major_)?ver)"
    r"|(?i:\b_?(np|numpy|sp|scipy|pd|pandas|sklearn)_?version\b)"
    r"|(?i:\b_?(is_)?(tf|py|python)_?v?[123]\b)|\bsys\.version\b"
    r"|\b[A-Z]+_(LT|LE|GE|GT)_?\d|(?i:version\w*\(\s*(tf|keras|np|numpy|pd|scipy)\b)"
    r"|hasattr\(\s*(tf|tensorflow|keras|K|np|numpy|scipy|sys|os|time|inspect|collections)\b"
)
_HOLDS_RELEASE = re.compile(
    r"^(\w+) *= .*\b(?:(?:tf|tensorflow|keras|np)\.__version__|sys\.version_info)", re.MULTILINE
)
_WORD = re.compile(r"\w+")


def is_guard(node: ast.AST, tree: Tree) -> bool:
    """Whether `node` picks between branches by what the installed release has."""
    if isinstance(node, ast.If | ast.IfExp):
        test = tree.text_of(node.test)
        return bool(_RELEASE_TEST.search(test)) or (
            bool(_releases(tree)) and not _releases(tree).isdisjoint(_WORD.findall(test))
        )
    if not isinstance(node, ast.Try):
        return False
    caught = [tree.text_of(handler.type) if handler.type else "" for handler in node.handlers]
    if any(_MISSING.search(error) for error in caught):
        return True
    # A catch-all is a probe only around a few imports or aliases.
    return any(not error or _ANY_ERROR.match(error) for error in caught) and all(
        map(_is_probe, node.body)
    )


@lru_cache(maxsize=1)
def _releases(tree: Tree) -> set[str]:
    """The variables that are computed from a release's number."""
    return set(_HOLDS_RELEASE.findall(tree.text)) if "version" in tree.text else set()


def _is_probe(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.Expr):
        return isinstance(statement.value, ast.Name | ast.Attribute)
    return isinstance(statement, ast.Import | ast.ImportFrom)
