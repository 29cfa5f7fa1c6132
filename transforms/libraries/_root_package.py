"""A project whose root is itself a package, and is imported from the folder above it."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.names import SUPPORT_PACKAGE, is_under
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix
from tfcodemod.rule.module import Module
from tfcodemod.rule.project import Project
from tfcodemod.source.edit import Edit

from ._copies import Copy

_INIT = "__init__.py"
_ANNOUNCER = "top_level"
_LINE = f"from .{SUPPORT_PACKAGE} import {_ANNOUNCER} as _{_ANNOUNCER}  # noqa: F401"


def root_package_findings(project: Project, copy: Copy, is_due: bool) -> Iterator[Finding]:
    """`copy` is the one in the root. Unless `is_due`, the fix waits until that is made."""
    outlines = project.facts.outlines
    if _INIT not in outlines or _INIT not in project.targets or not _is_imported_whole(project):
        return
    if f".{SUPPORT_PACKAGE}.{_ANNOUNCER}" not in outlines[_INIT].imports:
        module = project.module(_INIT)
        yield module.safe(
            module.tree.root,
            f"this package is imported from the folder above, where `{SUPPORT_PACKAGE}` is not",
            _first_import(module),
            copy.additions(_ANNOUNCER),
            Fix(provides=("root-package",)),
            on_demand=not is_due,
        )


def _is_imported_whole(project: Project) -> bool:
    """Whether its own modules take it for a package, by its name or by relative imports."""
    name = project.root.name
    is_shadowed = any(
        path.startswith((f"{name}/", f"{name}.py")) for path in project.facts.outlines
    )
    return any(
        imported.startswith("." * (path.count("/") + 1))
        or (is_under(imported, name) and not is_shadowed)
        for path, outline in project.facts.outlines.items()
        for imported in outline.imports
    )


def _first_import(module: Module) -> Edit:
    for statement in module.tree.root.body:
        match statement:
            case ast.Expr(ast.Constant(str())) | ast.ImportFrom("__future__"):
                continue
        return module.lines_before(statement, _LINE)
    separator = "\n" if module.text and not module.text.endswith("\n") else ""
    return module.insert(len(module.text), f"{separator}{_LINE}\n")
