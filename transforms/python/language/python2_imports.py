import ast
import posixpath
from collections.abc import Iterator

from tfcodemod.analysis.flow.statements import Import
from tfcodemod.analysis.project.facts import Dialect
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.api import Finding, Module, Part, Project, rule

from .._age import has_fallback

_MESSAGE = "Python 3 does not look for a module in the importing package"
_IN_PACKAGE = "__package__"
# Python 3 has these compiled in, on every platform.
_BUILT_IN = {"builtins", "errno", "gc", "itertools", "marshal", "sys", "time"}


@rule("python2-imports", project=True)
def import_from_the_package(project: Project) -> Iterator[Finding]:
    """In a package, `import sibling` becomes `from . import sibling`.

    A script finds the modules beside it on any Python, so its imports stay, as do those of the
    modules that only scripts import. A module that is used both ways gets both forms.
    """
    facts = project.facts
    siblings = {path: found for path in facts.outlines if (found := _siblings(path, facts))}
    if not siblings:
        return
    in_package = _reached(_imported_by_package(facts), siblings)
    scripts = {
        path
        for path in siblings
        if facts.outlines[path].is_script or (facts.facts[path].is_entry and path not in in_package)
    }
    on_their_own = _reached(scripts, siblings)
    for path in sorted(in_package & siblings.keys() & set(project.targets)):
        module = project.module(path)
        for statement, _ in module.flow.imports:
            aliases = _naming(statement, set(siblings[path]))
            if aliases and not _is_provided_for(statement, module):
                yield _finding(statement, aliases, path in on_their_own, module)


def _siblings(path: str, facts: ProjectFacts) -> dict[str, str]:
    """The modules beside this one that it imports by bare name, and their files."""
    outline, dialect, folder = (
        facts.outlines[path],
        facts.facts[path].dialect,
        posixpath.dirname(path),
    )
    if not facts.modules.is_package(folder) or not path.endswith(".py"):
        return {}
    if dialect is Dialect.PYTHON3 or "absolute_import" in outline.futures:
        return {}
    if dialect is not Dialect.PYTHON2 and any(
        name.startswith("sys.path") for name in outline.names
    ):
        return {}
    found = {}
    for name in {dotted.partition(".")[0] for dotted in outline.imports} - {""}:
        sibling = facts.modules.imported(path, f".{name}")
        if sibling in (f"{folder}/{name}.py", f"{folder}/{name}/__init__.py") and sibling != path:
            # Elsewhere than in Python 2 code, only an import that finds nothing else is at fault.
            is_only_one = facts.modules.imported(path, name) == sibling
            if is_only_one or (dialect is Dialect.PYTHON2 and name not in _BUILT_IN):
                found[name] = str(sibling)
    return found


def _imported_by_package(facts: ProjectFacts) -> set[str]:
    """The modules that some import names through their package."""
    found = set()
    for path, outline in facts.outlines.items():
        for name in outline.imports:
            imported = facts.modules.imported(path, name)
            if imported and posixpath.basename(imported) != f"{name.partition('.')[0]}.py":
                found.update([imported, *facts.modules.packages_around(imported)])
    return found | {path for path in facts.outlines if path.endswith("/__init__.py")}


def _reached(starts: set[str], siblings: dict[str, dict[str, str]]) -> set[str]:
    reached, pending = set(starts), list(starts)
    while pending:
        new = set(siblings.get(pending.pop(), {}).values()) - reached
        reached |= new
        pending += new
    return reached


def _naming(statement: Import, siblings: set[str]) -> list[ast.alias]:
    if isinstance(statement, ast.Import):
        return [alias for alias in statement.names if alias.name.partition(".")[0] in siblings]
    is_sibling = not statement.level and str(statement.module).partition(".")[0] in siblings
    return statement.names if is_sibling else []


def _is_provided_for(statement: Import, module: Module) -> bool:
    tests = (above.test for above in module.ancestors(statement) if isinstance(above, ast.If))
    is_chosen = any(_IN_PACKAGE in module.text_of(test) for test in tests)
    return is_chosen or has_fallback(statement, module)


def _finding(statement: Import, aliases: list[ast.alias], is_both: bool, module: Module) -> Finding:
    if isinstance(statement, ast.ImportFrom):
        start = module.source_span(statement)[0]
        fix: Part = module.insert(start, ".")
        text = module.text[module.tree.start(statement) : start] + "."
        lines = [text + module.text[start : module.tree.end(statement)]]
    else:
        lines = [line for alias in aliases for line in _relative(alias)]
        fix = module.redirect_import(statement, {alias: _relative(alias) for alias in aliases})
        lines[:0] = [f"import {module.text_of(a)}" for a in statement.names if a not in aliases]
    if not is_both:
        return module.safe(statement, _MESSAGE, fix)
    if not module.have_own_lines([statement]):
        advice = "Put this on a line of its own, and migrate again"
        return module.manual(statement, f"{_MESSAGE}. {advice}")
    head = "\n    ".join([f"if {_IN_PACKAGE}:", *lines])
    fix = module.wrap_statements([statement], f"{head}\nelse:")
    return module.safe(statement, f"{_MESSAGE}, unless a script beside it is run", fix)


def _relative(alias: ast.alias) -> list[str]:
    package, _, last = alias.name.rpartition(".")
    if package and not alias.asname:  # It loads the module, and binds the package around it.
        return [
            f"from . import {alias.name.partition('.')[0]}",
            f"from .{package} import {last} as _{last}",
        ]
    is_renamed = alias.asname not in (None, last)
    return [f"from .{package} import {last}" + f" as {alias.asname}" * is_renamed]
