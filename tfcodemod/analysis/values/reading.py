"""The way to the terms of a project, which notes what one module's questions read of them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from tfcodemod.analysis.flow.terms import Class, Flow, Function, Ref, Term
from tfcodemod.analysis.project.summaries import ProjectFacts

Index = Literal["globals", "calls", "callbacks", "stores", "derived"]


@dataclass(slots=True)
class Reads:
    """What was read of one module."""

    flow: Flow
    terms: set[int] = field(default_factory=set)
    functions: set[int] = field(default_factory=set)
    classes: set[int] = field(default_factory=set)
    names: set[tuple[Index, str]] = field(default_factory=set)
    division: bool = False  # what `/` does there


class Reader:
    def __init__(self, project: ProjectFacts, flows: dict[str, Flow]) -> None:
        self.project = project
        self.reads = {path: Reads(flow) for path, flow in flows.items()}
        self.searches: set[tuple[str, str, str]] = set()

    def term(self, ref: Ref) -> Term:
        reads = self.reads.get(ref.path) or self._open(ref.path)
        reads.terms.add(ref.number)
        return reads.flow["terms"][ref.number]

    def function(self, ref: Ref) -> Function:
        reads = self._open(ref.path)
        reads.functions.add(ref.number)
        return reads.flow["functions"][ref.number]

    def class_(self, ref: Ref) -> Class:
        reads = self._open(ref.path)
        reads.classes.add(ref.number)
        return reads.flow["classes"][ref.number]

    def look_up(self, path: str, index: Index, name: str) -> Any:
        """What one of a module's indexes has under a name. Empty where it has nothing."""
        reads = self._open(path)
        reads.names.add((index, name))
        return reads.flow[index].get(name, ())

    def floors_division(self, path: str) -> bool:
        """Of all that a module's age says, values depend on this alone."""
        self._open(path).division = True
        return self.project.floors_division(path)

    def modules_that(self, relation: str, name: str, near: str = "") -> list[str]:
        """See `ProjectFacts.modules_that`."""
        self.searches.add((relation, name, near))
        return self.project.modules_that(relation, name, near)

    def _open(self, path: str) -> Reads:
        if path not in self.reads:
            self.reads[path] = Reads(self.project.flow(path))
        return self.reads[path]
