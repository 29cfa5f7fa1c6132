"""What the modules that imports join were written for, and what they use between them."""

from functools import cached_property, lru_cache

from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.api import Module
from tfcodemod.names.dotted import last_part


class Family:
    """It holds every program that a module is part of, so a "yes" may be of another of them."""

    def __init__(self, outlines: list[Outline]) -> None:
        self._outlines = outlines

    @cached_property
    def words(self) -> frozenset[str]:
        """The parts of all dotted names, and the names of all that is called."""
        return frozenset(
            word for it in self._outlines for word in (*it.words.split("."), *it.calls, *it.bases)
        )

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Each as `name`, and as `callee:name`."""
        return frozenset(
            written
            for outline in self._outlines
            for callee, names in outline.keywords.items()
            for name in names
            for written in (name, f"{last_part(callee)}:{name}")
        )

    @cached_property
    def members(self) -> frozenset[str]:
        """The methods and attributes of the project's own classes."""
        return frozenset(name for outline in self._outlines for name in outline.members)

    @property
    def standalone(self) -> tuple[int, int] | None:
        """The release of standalone Keras on TensorFlow 1, if any of its differences matters."""
        return next(((2, n) for n in (2, 3) if f"restore_2_{n}" in self.words), None)

    @property
    def has_masks(self) -> bool:
        return "Masking" in self.words or "mask_zero" in self.keywords


def family_of(module: Module) -> Family:
    return _families(module.project)[module.path]


@lru_cache(maxsize=1)
def _families(project: ProjectFacts) -> dict[str, Family]:
    groups = project.programs.families.values()
    made = ((paths, Family([project.outlines[path] for path in paths])) for paths in groups)
    return {path: family for paths, family in made for path in paths}
