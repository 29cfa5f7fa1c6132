"""A project whose root is itself a package, and is imported from the folder above it."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.support_names import is_imported_whole
from tfcodemod.api import Edit, Finding, Fix, Module, Project

from ._copies import Copy

_INIT = "__init__.py"
_ANNOUNCER = "top_level"


def root_package_findings(project: Project, copy: Copy, is_due: bool) -> Iterator[Finding]:
    """`copy` is the one in the root. Unless `is_due`, the fix waits until that is made."""
    outlines = project.facts.outlines
    if _INIT not in project.targets or not is_imported_whole(project.root.name, outlines):
        return
    if f".{copy.path}.{_ANNOUNCER}" not in outlines[_INIT].imports:
        module = project.module(_INIT)
        yield module.safe(
            module.tree.root,
            f"this package is imported from the folder above, where `{copy.path}` is not",
            _first_import(
                module, f"from .{copy.path} import {_ANNOUNCER} as _{_ANNOUNCER}  # noqa: F401"
            ),
            copy.additions(_ANNOUNCER),
            Fix(provides=("root-package",)),
            on_demand=not is_due,
        )


def _first_import(module: Module, line: str) -> Edit:
    for statement in module.tree.root.body:
        match statement:
            case ast.Expr(ast.Constant(str())) | ast.ImportFrom("__future__"):
                continue
        return module.lines_before(statement, line)
    separator = "\n" if module.text and not module.text.endswith("\n") else ""
    return module.insert(len(module.text), f"{separator}{line}\n")
