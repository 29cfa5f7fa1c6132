"""How a fix gets at a support module, which is then copied into the project."""

import ast

from tfcodemod.analysis.names import SUPPORT_PACKAGE
from tfcodemod.rule.fix import Fix
from tfcodemod.rule.imports import Spelling
from tfcodemod.rule.module import Module

SUPPORT_KEY = "support:"


def needs_support(*names: str) -> Fix:
    """Has the support modules copied that these names, `FILE` or `FILE.MEMBER`, lie in."""
    return Fix(needs=tuple(SUPPORT_KEY + name for name in names))


def use_support(module: Module, name: str, at: ast.AST) -> Spelling:
    """How to write `FILE.MEMBER` of the support modules at a node, and the fix that allows it."""
    file = name.partition(".")[0]
    text, fix = module.spell(f"{SUPPORT_PACKAGE}.{name}", at, f"{SUPPORT_PACKAGE}.{file}")
    return Spelling(text, Fix.of(fix, needs_support(name)))
