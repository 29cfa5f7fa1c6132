"""The names in a module that only Python 2 has, and how surely each of them is reached."""

import ast
import re
from collections.abc import Iterator
from enum import IntEnum

from tfcodemod.analysis.fallbacks import has_fallback
from tfcodemod.analysis.flow import ModuleFlow, imported_name
from tfcodemod.analysis.terms import UNBOUND

SHEBANG = "#!"
PYTHON2_SHEBANG = re.compile(r"#!.*\b(python2(\.\d)?)\b")
_BUILTINS = {
    UNBOUND + name
    for name in "basestring execfile long raw_input reduce unichr unicode xrange".split()
}
_MODULES = set(
    """ConfigParser Queue StringIO Tkinter __builtin__ cPickle cStringIO httplib urllib2 urlparse
    """.split()
)
_MEMBERS = {"itertools.ifilter", "itertools.imap", "itertools.izip", "sys.maxint"}
_METHODS = {"has_key", "iteritems", "iterkeys", "itervalues"}


class Reach(IntEnum):
    MAYBE = 1
    IN_CALLED_FUNCTION = 2
    ON_IMPORT = 3


def python2_signs(module: ModuleFlow) -> dict[str, int]:
    """By dotted name, `.method` or SHEBANG. What has a fallback for Python 3 is left out."""
    signs = (
        {SHEBANG: int(Reach.IN_CALLED_FUNCTION)} if PYTHON2_SHEBANG.match(module.tree.text) else {}
    )
    found = dict(_mentions(module))
    if not found:
        return signs
    root = module.tree.root
    parents = {child: node for node in ast.walk(root) for child in ast.iter_child_nodes(node)}
    for node, name in found.items():
        ancestors = [parents[node]]
        while ancestors[-1] is not root:
            ancestors.append(parents[ancestors[-1]])
        if not has_fallback(node, ancestors, module.tree):
            # Other classes than `dict` have such methods.
            reach = Reach.MAYBE if name[0] == "." else _reach(ancestors, module)
            signs[name] = max(signs.get(name, 0), int(reach))
    return signs


def _mentions(module: ModuleFlow) -> Iterator[tuple[ast.AST, str]]:
    for node in module.references:
        name = module.dotted(module.term_of[node])
        if name in _MEMBERS or (name in _BUILTINS and name == UNBOUND + getattr(node, "id", "")):
            yield node, str(name)
    for statement, _ in module.imports:
        for name in (imported_name(statement, alias) for alias in statement.names):
            if name in _MEMBERS or name.partition(".")[0] in _MODULES:
                yield statement, name
    for call in module.calls if _METHODS & module.flow["calls"].keys() else ():
        if isinstance(call.func, ast.Attribute) and call.func.attr in _METHODS:
            if len(call.args) == (call.func.attr == "has_key"):
                yield call, f".{call.func.attr}"


def _reach(ancestors: list[ast.AST], module: ModuleFlow) -> Reach:
    functions = [node for node in ancestors if isinstance(node, ast.FunctionDef | ast.Lambda)]
    if not functions:
        is_certain = not any(isinstance(node, ast.If | ast.Try) for node in ancestors)
        return Reach.ON_IMPORT if is_certain else Reach.IN_CALLED_FUNCTION
    name = getattr(functions[-1], "name", "")
    is_called = name in ("main", "__init__") or name in module.flow["calls"]
    return Reach.IN_CALLED_FUNCTION if is_called else Reach.MAYBE
