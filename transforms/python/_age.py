"""How old a module is, and so how much these rules may assume."""

import ast
from functools import lru_cache

from tfcodemod.analysis import fallbacks
from tfcodemod.analysis.facts import Dialect, Era
from tfcodemod.analysis.project import ProjectFacts
from tfcodemod.analysis.terms import UNBOUND
from tfcodemod.rule.module import Module

_OLD_ERAS = {Era.TF1_GRAPH, Era.TF1_EAGER, Era.TF2_KERAS2}


def is_python2(module: Module) -> bool:
    return module.facts.dialect is Dialect.PYTHON2


def may_be_python2(module: Module) -> bool:
    """Enough for a fix that changes nothing where the guess is wrong."""
    return module.facts.dialect in (Dialect.PYTHON2, Dialect.PROBABLY_PYTHON2)


def is_python3(module: Module) -> bool:
    return module.facts.dialect is Dialect.PYTHON3


def is_old(module: Module) -> bool:
    """Whether it was written before NumPy 2, h5py 3 and their contemporaries."""
    if module.era is Era.UNKNOWN and _is_all_old(module.project):
        return True  # Such as a script that prepares data, and so never imports TensorFlow.
    return module.era in _OLD_ERAS or may_be_python2(module)


@lru_cache(maxsize=1)
def _is_all_old(project: ProjectFacts) -> bool:
    eras = {facts.era for facts in project.facts.values()}
    return bool(eras & _OLD_ERAS) and Era.CURRENT not in eras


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
