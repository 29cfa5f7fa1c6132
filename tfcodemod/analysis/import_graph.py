"""Who imports whom, and how a fact spreads along that, in time linear in the imports."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from operator import or_
from typing import TypeVar

from tfcodemod.analysis.modules import ModuleIndex
from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.usage import Sign

Fact = TypeVar("Fact", Sign, frozenset[str])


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

    def gathered(self, own: Mapping[str, Fact], closed: Collection[str] = ()) -> dict[str, Fact]:
        """For each module, the facts of all that it imports. Nothing comes out of `closed` ones."""
        return _spread(own, self.importers, closed)

    def handed_down(self, own: Mapping[str, Fact]) -> dict[str, Fact]:
        """For each module, the facts of all that import it."""
        return _spread(own, self.imports, ())


def _spread(
    own: Mapping[str, Fact], onward: Mapping[str, Sequence[str]], closed: Collection[str]
) -> dict[str, Fact]:
    facts = dict(own)
    join = cache(or_)  # There are few distinct facts, and joining flags is slow.
    pending = [path for path, fact in facts.items() if fact]
    while pending:
        path = pending.pop()
        fact = facts[path]
        for other in onward[path] if path not in closed else ():
            if (joined := join(facts[other], fact)) != facts[other]:
                facts[other] = joined
                pending.append(other)
    return facts


def families_in(imports: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The groups of modules that imports join, each sorted, and under its first member."""
    neighbours = {path: [*imported] for path, imported in imports.items()}
    for path, imported in imports.items():
        for other in imported:
            neighbours[other].append(path)
    families, seen = {}, set()
    for first in sorted(imports):
        family, pending = [], [first]
        while pending:
            if (path := pending.pop()) not in seen:
                seen.add(path)
                family.append(path)
                pending += neighbours[path]
        if family:
            families[first] = sorted(family)
    return families
