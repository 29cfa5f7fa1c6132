"""Who imports whom, and how a fact spreads along that."""

from collections.abc import Collection, Mapping
from operator import or_

from tfcodemod.analysis.project.modules import ModuleIndex
from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.spreading import Fact, Join, spread


class ImportGraph:
    def __init__(self, outlines: Mapping[str, Outline], modules: ModuleIndex) -> None:
        self.imports: dict[str, tuple[str, ...]] = {}
        self.importers: dict[str, list[str]] = {path: [] for path in outlines}
        for path, outline in outlines.items():
            found = {modules.imported(path, name) for name in outline.imports}
            found.update(modules.packages_around(path)[:1])
            self.imports[path] = tuple(sorted(other for other in found - {path} if other))
            for imported in self.imports[path]:
                self.importers[imported].append(path)
        self.entries = self._entries(outlines)
        # The other entries are parts of a library that nothing in the project imports.
        self.scripts = {
            path
            for path in self.entries
            if outlines[path].is_script
            or "test" in path
            or (outlines[path].acts and not _is_in_package(path, modules))
        }

    def _entries(self, outlines: Mapping[str, Outline]) -> set[str]:
        entries = {
            p for p, outline in outlines.items() if outline.is_script or not self.importers[p]
        }
        reached: set[str] = set()
        # Modules that only import each other in a ring need an entry too.
        for start in [*sorted(entries), *sorted(outlines)]:
            pending = [] if start in reached else [start]
            entries.update(pending)
            while pending:
                path = pending.pop()
                if path not in reached:
                    reached.add(path)
                    pending += self.imports[path]
        return entries

    def gathered(
        self, own: Mapping[str, Fact], closed: Collection[str] = (), join: Join[Fact] = or_
    ) -> dict[str, Fact]:
        """For each module, the facts of all that it imports. Nothing comes out of `closed` ones."""
        return spread(own, self.importers, join, closed)

    def handed_down(self, own: Mapping[str, Fact], join: Join[Fact] = or_) -> dict[str, Fact]:
        """For each module, the facts of all that import it."""
        return spread(own, self.imports, join)


def _is_in_package(path: str, modules: ModuleIndex) -> bool:
    return path.endswith("__init__.py") or bool(modules.packages_around(path))
