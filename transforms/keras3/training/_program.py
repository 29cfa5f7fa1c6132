"""What the programs that a module is part of were written for, and what they do."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.analysis.values.classes import library_bases
from tfcodemod.api import Module
from tfcodemod.names.dotted import last_part

from .._origin import Family

TRAINING = frozenset({"fit", "fit_generator", "train_on_batch"})
EVALUATING = frozenset({"evaluate", "evaluate_generator", "test_on_batch"})
LOOKUPS = frozenset({"TextVectorization", "StringLookup", "IntegerLookup"})
_GATHERS = {"Embedding", "embedding_column", "embedding_lookup", "gather"}


class Program(Family):
    """Narrower than a family: scripts that only share a module with this one are left out."""

    @cached_property
    def is_on_tensorflow_1(self) -> bool:
        return any(self._project.facts[path].era.is_tf1 for path in self.paths)

    @cached_property
    def attributes(self) -> frozenset[str]:
        """Those that are read or stored, of anything."""
        stored = (name for path in self.paths for name in self._project.flow(path)["stores"])
        return frozenset({*stored, *(term[2] for term in self._terms("attribute"))})

    @cached_property
    def has_generators(self) -> bool:
        makers = {"Sequence", "ImageDataGenerator", "TimeseriesGenerator", "zip", "cycle", "iter"}
        is_made = not makers.isdisjoint(self.words) or "__next__" in self.members
        return is_made or any(term[1] == "generator" for term in self._terms("collection"))

    @property
    def has_sparse_gradients(self) -> bool:
        return not _GATHERS.isdisjoint(self.words)

    @cached_property
    def is_library(self) -> bool:
        """Whether code that we do not see calls it."""
        facts, outlines = self._project.facts, self._project.outlines
        entries = (path for path in self.paths if facts[path].is_entry)
        return any(not (outlines[path].acts or outlines[path].is_script) for path in entries)

    @property
    def trains(self) -> bool:
        is_wrapped = not {"KerasClassifier", "KerasRegressor"}.isdisjoint(self.words)
        return is_wrapped or self.is_library or not TRAINING.isdisjoint(self.words)

    def storing(self, attribute: str) -> list[str]:
        """The modules with an `anything.attribute = ...`."""
        return [path for path in self.paths if attribute in self._project.flow(path)["stores"]]

    def subclasses(self, base: str, module: Module) -> Iterator[Ref]:
        """The project's classes that derive directly from a class of Keras with this last name."""
        for path in (it for it in self.paths if base in self._project.outlines[it].bases):
            for number in module.inference.look_up(path, "derived", base):
                if base in map(last_part, library_bases(module.inference, Ref(path, number))):
                    yield Ref(path, number)


@lru_cache(maxsize=1)
def program_of(module: Module) -> Program:
    programs = module.project.programs
    above = list(programs.importing(module.path))
    return _program(module.project, tuple(sorted({*above, *programs.imported_by("", above)})))


@lru_cache(maxsize=8)
def _program(project: ProjectFacts, paths: tuple[str, ...]) -> Program:
    return Program(project, paths)
