"""How old a module is, and so how much these rules may assume."""

import ast

from tfcodemod.analysis.flow import fallbacks
from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.analysis.project.facts import Dialect
from tfcodemod.api import Module


def is_python2(module: Module) -> bool:
    return module.facts.dialect is Dialect.PYTHON2


def may_be_python2(module: Module) -> bool:
    """Enough for a fix that changes nothing where the guess is wrong."""
    return module.facts.dialect in (Dialect.PYTHON2, Dialect.PROBABLY_PYTHON2)


def is_python3(module: Module) -> bool:
    return module.facts.dialect is Dialect.PYTHON3


def is_old(module: Module, library: str = "numpy") -> bool:
    """Whether it was written before that library last changed what it computes."""
    return library in module.facts.old_libraries


def has_future(module: Module, feature: str) -> bool:
    return feature in module.project.outlines[module.path].futures


def imports(module: Module, *packages: str) -> bool:
    return any(name.startswith(packages) for name in module.project.outlines[module.path].imports)


def has_fallback(node: ast.AST, module: Module) -> bool:
    return fallbacks.has_fallback(node, module.ancestors(node), module.tree)


def builtin_name(node: ast.AST, module: Module) -> str:
    """The builtin that a bare name stands for. Nothing where the code has bound or imported it."""
    if isinstance(node, ast.Name) and module.name_of(node) == f"builtins.{node.id}":
        if module.flow.dotted(module.flow.term_of[node]) == UNBOUND + node.id:
            return node.id
    return ""
