"""What the modules that imports join were written for, and what they use between them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.analysis.values.site import Site
from tfcodemod.api import Module
from tfcodemod.names.dotted import last_part

_TRAINS = re.compile(
    r"fit(_generator)?$|train|apply_gradients|assign_(sub|add)|minimize|Keras(Classifier|Regressor)"
)
_ENTROPY = re.compile(r"(?i)(binary|(sparse_?)?categorical)_?crossentropy")


class Family:
    """It holds every program that a module is part of, so a "yes" may be of another of them."""

    def __init__(self, project: ProjectFacts, paths: Sequence[str]) -> None:
        self._project, self.paths = project, paths
        self._outlines = [project.outlines[path] for path in paths]

    @cached_property
    def attributes(self) -> frozenset[str]:
        """Those that are read, of anything."""
        return frozenset(term[2] for term in self._terms("attribute")) | self.words

    @cached_property
    def strings(self) -> frozenset[str]:
        return frozenset(it[2] for it in self._terms("constant") if it[1] == "string")

    @cached_property
    def stores(self) -> frozenset[str]:
        """The attributes that are assigned to, of anything."""
        flows = map(self._project.flow, self.paths)
        return self.members.union(*(flow["stores"] for flow in flows))

    @cached_property
    def may_train(self) -> bool:
        """A library may be trained by its users."""
        is_trained = "training" in self.keywords or any(map(_TRAINS.match, self.words))
        return self.has_no_script or is_trained

    @property
    def has_no_script(self) -> bool:
        return not any(it.acts or it.is_script for it in self._outlines)

    def calling(self, *names: str) -> list[str]:
        outlines = self._project.outlines
        return [path for path in self.paths if not {*names}.isdisjoint(outlines[path].calls)]

    def sites(self, name: str, module: Module) -> Iterator[Site]:
        for path in self.calling(name):
            for term in module.inference.look_up(path, "calls", name):
                yield module.inference.site(Ref(path, term))

    def _terms(self, kind: str) -> Iterator[Any]:
        flows = map(self._project.flow, self.paths)
        return (term for flow in flows for term in flow["terms"] if term[0] == kind)

    @cached_property
    def words(self) -> frozenset[str]:
        """The parts of all dotted names, and the names of all that is called."""
        return frozenset(
            word for it in self._outlines for word in (*it.words.split("."), *it.calls, *it.bases)
        )

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Each as `name`, and as `callee:name`."""
        by_callee = (
            f"{last_part(callee)}:{name}"
            for outline in self._outlines
            for callee, names in outline.keywords.items()
            for name in names
        )
        return frozenset(by_callee).union(*(call[3] for call in self._terms("call")))

    @cached_property
    def members(self) -> frozenset[str]:
        """The methods and attributes of the project's own classes."""
        return frozenset(name for outline in self._outlines for name in outline.members)

    @property
    def standalone(self) -> tuple[int, int] | None:
        """The release of standalone Keras on TensorFlow 1, if any of its differences matters."""
        return next(((2, n) for n in (2, 3) if f"restore_2_{n}" in self.words), None)

    @cached_property
    def takes_entropy_itself(self) -> bool:
        """Outside a graph, only an activation of Keras hands its logits to a cross-entropy."""
        return "GradientTape" in self.words and any(map(_ENTROPY.fullmatch, self.words))

    @property
    def has_masks(self) -> bool:
        is_own = "compute_mask" in self.members and "not_equal" in self.words
        return is_own or "Masking" in self.words or "mask_zero" in self.keywords


def family_of(module: Module) -> Family:
    return _families(module.project)[module.path]


@lru_cache(maxsize=1)
def _families(project: ProjectFacts) -> dict[str, Family]:
    groups = project.programs.families.values()
    made = ((paths, Family(project, paths)) for paths in groups)
    return {path: family for paths, family in made for path in paths}
