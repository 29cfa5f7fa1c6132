"""How a fix gets at a support module, which is then copied into the project."""

import ast
import dataclasses
import re
from typing import TYPE_CHECKING

from tfcodemod.names.dotted import SUPPORT_PACKAGE
from tfcodemod.rule.edits.imports import Spelling
from tfcodemod.rule.fix import Fix
from tfcodemod.source.edit import Edit

if TYPE_CHECKING:
    from tfcodemod.rule.module import Module

SUPPORT_KEY = "support:"


def needs_support(*names: str) -> Fix:
    """Has the support modules copied that these names, `FILE` or `FILE.MEMBER`, lie in."""
    return Fix(needs=tuple(SUPPORT_KEY + name for name in names))


def use_support(module: "Module", name: str, at: ast.AST) -> Spelling:
    """How to write `FILE.MEMBER` of the support modules at a node, and the fix that allows it."""
    file = name.partition(".")[0]
    text, fix = module.spell(f"{SUPPORT_PACKAGE}.{name}", at, f"{SUPPORT_PACKAGE}.{file}")
    return Spelling(text, Fix.of(fix, needs_support(name)))


def with_support_named(fix: Fix, name: str) -> Fix:
    """Rules write `tf_legacy`. This puts the project's name for it into the imports of a fix."""
    needed = (key.removeprefix(SUPPORT_KEY) for key in fix.needs if key.startswith(SUPPORT_KEY))
    files = "|".join({each.partition(".")[0] for each in needed})
    if not files:
        return fix
    # What follows tells it from a package of the user's that has the same name.
    ours = re.compile(rf"(?<![\w.]){SUPPORT_PACKAGE}(?=(\.| import )({files})\b|$)")

    def renamed(edit: Edit) -> Edit:
        return edit._replace(text=ours.sub(name, edit.text))

    imports = tuple(new._replace(edit=renamed(new.edit)) for new in fix.imports)
    return dataclasses.replace(fix, edits=tuple(map(renamed, fix.edits)), imports=imports)
