"""The programs of a project: each an entry point, with the modules that it imports."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from tfcodemod.analysis.project.facts import ModuleFacts


class Programs:
    def __init__(self, facts: Mapping[str, ModuleFacts]) -> None:
        self._imports = {path: each.imports for path, each in facts.items()}
        self.entries = [path for path, each in facts.items() if each.is_entry]

    def imported_by(self, path: str, through: Sequence[str] | None = None) -> Iterator[str]:
        """All that a module imports, directly or not; or only `through` some of its imports."""
        return _reached(self._imports[path] if through is None else through, self._imports, {path})

    def importing(self, *paths: str) -> Iterator[str]:
        """These modules and all that import them, directly or not."""
        return _reached(paths, self._importers, set())

    def bound_to(self, paths: Iterable[str], changing: Collection[str]) -> set[str]:
        """The `changing` modules that have to stay as they are, if these do, for no program to be
        half migrated."""
        above: set[str] = set()
        below: set[str] = set()
        bound: set[str] = set()
        pending = [path for path in paths if path in self._imports]
        while pending:
            modules = _reached(_reached(pending, self._importers, above), self._imports, below)
            pending = [path for path in modules if path in changing]
            bound.update(pending)
        return bound

    @cached_property
    def families(self) -> dict[str, list[str]]:
        """The groups of modules that imports join, each sorted, and under its first member."""
        neighbours = {
            path: [*self._imports[path], *self._importers[path]] for path in self._imports
        }
        seen: set[str] = set()
        groups = {
            first: sorted(_reached([first], neighbours, seen)) for first in sorted(neighbours)
        }
        return {first: group for first, group in groups.items() if group}

    @cached_property
    def _importers(self) -> dict[str, list[str]]:
        importers: dict[str, list[str]] = {path: [] for path in self._imports}
        for path, imported in self._imports.items():
            for other in imported:
                importers[other].append(path)
        return importers


def _reached(
    starts: Iterable[str], onward: Mapping[str, Sequence[str]], seen: set[str]
) -> Iterator[str]:
    """Passes over what is in `seen`, and adds to it."""
    pending = list(starts)[::-1]
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            yield path
            pending += onward[path]
