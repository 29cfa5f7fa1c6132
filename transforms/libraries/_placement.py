"""Which folders get a copy of the support package, and what each copy has to hold.

A copy goes where a module's program already looks for modules, so `sys.path` is never edited.
"""

import ast
import posixpath
from collections.abc import Iterator, Mapping
from functools import cache

from tfcodemod.analysis.import_graph import ImportGraph
from tfcodemod.analysis.names import is_under
from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.project import ProjectFacts
from tfcodemod.rule.project import Project

_NOTHING: frozenset[str] = frozenset()
_IMPORTERS = ("import_module", "__import__", "run_module")
_FILE_LOADERS = ("run_path", "spec_from_file_location", "load_source", "execfile")


def contents_by_folder(project: Project, wanted: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """`wanted` has the names that each module takes from the package.

    A process sees just the first copy on its path, so each that it may see serves all of it.
    """
    facts = project.facts
    graph = ImportGraph(facts.outlines, facts.modules)
    homes = _Homes(project, graph)
    none = dict.fromkeys(facts.outlines, _NOTHING)
    own = {path: frozenset(names) for path, names in wanted.items()}
    own |= dict.fromkeys(_with_unknown_imports(facts), _NOTHING.union(*wanted.values()))
    names = graph.gathered(none | own)
    folders = graph.gathered(none | {path: frozenset(homes.of(path)) for path in wanted})
    contents: dict[str, set[str]] = {}
    for path in facts.outlines:
        for folder in folders[path]:
            contents.setdefault(folder, set()).update(names[path])
    return contents


def _with_unknown_imports(facts: ProjectFacts) -> Iterator[str]:
    """Modules that load a file that we cannot pin down, and so may need all of the package."""
    for name in (*_IMPORTERS, *_FILE_LOADERS):
        yield from facts.modules_that("call", name)
    stems = {part for path in facts.outlines for part in path.removesuffix(".py").split("/")}
    for path, outline in facts.outlines.items():
        if _changes_path(outline) and any(
            name.partition(".")[0] in stems and not facts.modules.imported(path, name)
            for name in outline.imports
        ):
            yield path


def _changes_path(outline: Outline) -> bool:
    return any(is_under(name, "sys.path") for name in outline.names)


class _Homes:
    """The folders that are on `sys.path` when a module runs: one for each way to reach it."""

    def __init__(self, project: Project, graph: ImportGraph) -> None:
        self._project = project
        self._graph = graph
        self._outlines = project.facts.outlines
        self._index = project.facts.modules
        self._found: dict[str, tuple[set[str], set[str]]] = {}
        self._bases = cache(lambda path: list(self._find_bases(path)))
        self._loaders: dict[str, list[str]] = {}
        for name in _IMPORTERS:
            for path in project.facts.modules_that("call", name):
                self._loaders.setdefault(posixpath.dirname(path), []).append(path)

    def of(self, path: str) -> set[str]:
        homes: set[str] = set()
        pending, seen = [path], {path}
        for module in pending:
            if module not in self._found:
                self._found[module] = self._look(module)
            own, sharers = self._found[module]
            homes |= own
            pending += sharers - seen
            seen |= sharers
        return homes or {self._index.import_root(path)}

    def _look(self, path: str) -> tuple[set[str], set[str]]:
        """A module's own homes, and the modules whose homes it shares."""
        homes: set[str] = set()
        sharers: set[str] = set()
        for importer in self._graph.importers[path]:
            bases = {base for found, base in self._bases(importer) if found == path}
            # Inside a package this is a script's sibling, or Python 2's implicit relative import.
            beside = posixpath.dirname(importer)
            is_only_around = not bases and path.endswith("__init__.py")
            bases -= {beside} if self._index.is_package(beside) else set()
            homes |= bases
            sharers |= set() if bases or is_only_around else {importer}
        if path in self._graph.entries:
            homes.add(self._of_entry(path))
        if not self._graph.importers[path] and not self._outlines[path].is_script:
            folder = path
            while folder:  # it may be imported by a computed name, from a folder above
                folder = posixpath.dirname(folder)
                sharers.update(self._loaders.get(folder, ()))
        return homes, sharers

    def _of_entry(self, path: str) -> str:
        outline, own = self._outlines[path], posixpath.dirname(path)
        root = self._index.import_root(path)
        if path.endswith("__init__.py") or any(name[0] == "." for name in outline.imports):
            return root
        # It may import the package before it has put the other folders on its path.
        if _changes_path(outline):
            return own
        bases = {base for _, base in self._bases(path)}
        if bases - {own} and (own not in bases or not self._runs(path)):
            return min(bases - {own})
        return own if own == root or self._runs(path) else root

    def _runs(self, path: str) -> bool:
        """Whether a module that nothing imports is a script, and not part of a library."""
        if self._outlines[path].is_script or not path.endswith(".py"):
            return True
        if not self._index.is_package(posixpath.dirname(path)):
            return True
        module = self._project.module(path)
        return any(
            isinstance(statement, ast.With | ast.For | ast.While)
            or any(isinstance(node, ast.Call) and _is_action(node) for node in ast.walk(statement))
            for statement in module.tree.root.body
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
        )

    def _find_bases(self, path: str) -> Iterator[tuple[str, str]]:
        """The files that a module imports by absolute names, and the folder each name starts in."""
        for name in self._outlines[path].imports:
            if name[0] != "." and (found := self._index.imported(path, name)):
                folders = found.removesuffix(".py").removesuffix("/__init__").split("/")
                parts = name.split(".")
                for start in range(len(folders)):
                    if folders[start:] == parts[: len(folders) - start]:
                        yield found, "/".join(folders[:start])
                        break


def _is_action(call: ast.Call) -> bool:
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    return name in ("print", "main", "run", "fit", "train", "parse_args")
