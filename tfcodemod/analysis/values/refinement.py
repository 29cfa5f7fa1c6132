"""A second look at a module's values, which tells apart what `Inference` takes for one kind."""

from functools import lru_cache
from typing import TypeVar

from tfcodemod.analysis.values.inference import Inference

RefinementT = TypeVar("RefinementT", bound="Refinement")


class Refinement(Inference):
    """Notes what it reads with `plain`, since a module's findings depend on both."""

    def __init__(self, plain: Inference) -> None:
        super().__init__(plain.project, plain.libraries, plain.home)
        self.plain = plain
        self.reads, self.searches = plain.reads, plain.searches

    @classmethod
    def of(cls: type[RefinementT], plain: Inference) -> RefinementT:
        """The one that all rules share, for as long as they look at this module."""
        shared = _refinements(plain)
        if cls not in shared:
            shared[cls] = cls(plain)
        found = shared[cls]
        assert isinstance(found, cls)
        return found


class Glance(Refinement):
    """Looks only a little way into other modules. What it does see is there."""

    budget = 40


@lru_cache(maxsize=1)
def _refinements(_: Inference) -> dict[type, Refinement]:
    return {}
