"""What a module puts back by itself, as `tf.log = tf.math.log` does: its use proves no age."""

import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.flow.blocks import MADE_BY
from tfcodemod.analysis.flow.statements import ModuleFlow
from tfcodemod.analysis.flow.terms import UNBOUND

_BINDS_GLOBALS = {"exec", "globals"}
_MAY_BE_CALLED = ("attribute", "function", "name")
_ASSIGNED = re.compile(r"^(\w+)$|\b(\w+) *=|\bdef (\w+)")


def supplied_by(module: ModuleFlow) -> list[str]:
    """Dotted names, and an object's methods as `().name`."""
    found = {*_stores(module), *_set_by_name(module)}
    if not _BINDS_GLOBALS.isdisjoint(module.flow["calls"]):
        found.update(UNBOUND + name for name in _words_that_may_bind(module))
    return sorted(name.replace(f"{UNBOUND}__builtins__.", UNBOUND) for name in found)


def _stores(module: ModuleFlow) -> Iterator[str]:
    for name, stores in module.flow["stores"].items():
        yield from (MADE_BY + name for _, it in stores if module.terms[it][0] in _MAY_BE_CALLED)
        yield from (f"{owner}.{name}" for it, _ in stores if (owner := module.dotted(it)))


def _set_by_name(module: ModuleFlow) -> Iterator[str]:
    for call in module.calls if "setattr" in module.flow["calls"] else ():
        match call:
            case ast.Call(ast.Name("setattr"), [receiver, ast.Constant(str(name)), _]):
                owner = module.dotted(module.term_of[receiver])
                yield from (MADE_BY + name, f"{owner}.{name}" if owner else MADE_BY + name)


def _words_that_may_bind(module: ModuleFlow) -> Iterator[str]:
    for node in module.tree.parents:
        if isinstance(node, ast.keyword) and node.arg:
            yield node.arg
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from map("".join, _ASSIGNED.findall(node.value))
