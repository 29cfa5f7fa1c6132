"""Links the summaries of all modules into the facts that rules read."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tfcodemod.analysis.dialects import dialects_of
from tfcodemod.analysis.eras import Verdict, judge
from tfcodemod.analysis.facts import Dialect, Era, ModuleFacts
from tfcodemod.analysis.import_graph import ImportGraph, families_in
from tfcodemod.analysis.modules import ModuleIndex
from tfcodemod.analysis.names import SUPPORT_PACKAGE
from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.packing import unpacked
from tfcodemod.analysis.pins import nearest_pin
from tfcodemod.analysis.signs import signs_of, usage_of
from tfcodemod.analysis.support_names import nearest
from tfcodemod.analysis.terms import Flow
from tfcodemod.analysis.usage import Usage

# Flows are kept unpacked for this many packed bytes. They take about 30 times as many.
_BYTES_KEPT = 2_500_000
_LISTS = {"call": "calls", "derive": "bases", "define": "members"}


class Summary(NamedTuple):
    outline: Outline
    flow: bytes  # packed, until some question needs it

    def __reduce__(self) -> tuple[object, ...]:
        return _received, tuple(self)


def _received(outline: Outline, flow: bytes) -> Summary:
    """A summary as it comes from another process."""
    return Summary(outline.interned(), flow)


class Layout(NamedTuple):
    root_name: str
    files: list[str]  # of every kind, but for ours
    ours: Sequence[str] = ()  # the files of the support package
    support_names: Mapping[str, str] = {}

    def support_name(self, path: str) -> str:
        """What a file imports the support package as."""
        return self.support_names.get(nearest(path, self.support_names), SUPPORT_PACKAGE)


class ProjectFacts:
    def __init__(
        self, summaries: Mapping[str, Summary], layout: Layout, facts: Mapping[str, ModuleFacts]
    ) -> None:
        self.layout = layout
        self.outlines = {path: summary.outline for path, summary in sorted(summaries.items())}
        self.modules = ModuleIndex(self.outlines, layout.root_name)
        self.facts = facts
        self._summaries = summaries
        self._usages: dict[str, Usage] = {}
        self._indexes: dict[tuple[str, str], dict[str, list[str]]] = {}
        self._flows: dict[str, Flow] = {}
        self._room = _BYTES_KEPT

    def flow(self, path: str) -> Flow:
        if path not in self._flows:
            self._room -= len(self._summaries[path].flow)
            while self._room < 0 and self._flows:
                oldest = next(iter(self._flows))
                self._room += len(self._summaries[oldest].flow)
                del self._flows[oldest]
            self._flows[path] = unpacked(self._summaries[path].flow)
        return self._flows[path]

    def usage(self, path: str) -> Usage:
        if path not in self._usages:
            self._usages[path] = usage_of(path, self.outlines[path], self.modules)
        return self._usages[path]

    def floors_division(self, path: str) -> bool:
        is_python2 = self.facts[path].dialect is Dialect.PYTHON2
        return is_python2 and "division" not in self.outlines[path].futures

    def modules_that(self, relation: str, name: str, near: str = "") -> list[str]:
        """The modules that "call", "derive" from or "define" a method of this name.

        With `near`, only those that some chain of imports, either way, joins to that module.
        """
        family = self._families.get(near, "")
        if (relation, family) not in self._indexes:
            index = self._indexes[relation, family] = {}
            for path in self._members.get(family) or self.outlines:
                for listed in getattr(self.outlines[path], _LISTS[relation]):
                    index.setdefault(listed, []).append(path)
        return self._indexes[relation, family].get(name, [])

    def files_named(self, name: str) -> list[str]:
        return self._files_by_name.get(name, [])

    @cached_property
    def _files_by_name(self) -> dict[str, list[str]]:
        files: dict[str, list[str]] = {}
        for path in self.layout.files:
            files.setdefault(path.rpartition("/")[2], []).append(path)
        return files

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        return families_in({path: facts.imports for path, facts in self.facts.items()})

    @cached_property
    def _families(self) -> dict[str, str]:
        return {path: family for family, paths in self._members.items() for path in paths}


def link(
    summaries: Mapping[str, Summary], layout: Layout, pins: Mapping[str, Era], forced: Era | None
) -> ProjectFacts:
    facts: dict[str, ModuleFacts] = {}
    project = ProjectFacts(summaries, layout, facts)
    outlines = project.outlines
    graph = ImportGraph(outlines, project.modules)
    usages = {path: project.usage(path) for path in outlines}
    found = {path: signs_of(usages[path], outlines[path]) for path in outlines}
    signs = {path: own for path, (own, _) in found.items()}
    dialects = dialects_of(outlines, project.modules, graph)
    pinned = {path: _pin_for(path, pins, dialects[path]) for path in outlines}
    for path, verdict in judge(signs, pinned, graph, forced).items():
        facts[path] = ModuleFacts(
            era=verdict.era,
            evidence=_evidence(verdict, found[path][1], path in graph.entries, forced),
            on_v1=verdict.on_v1,
            dialect=dialects[path],
            signs=signs[path],
            program_signs=verdict.program_signs,
            program_eras=verdict.program_eras,
            is_entry=path in graph.entries,
            imports=graph.imports[path],
        )
    return project


def _pin_for(path: str, pins: Mapping[str, Era], dialect: Dialect) -> Era:
    pin = nearest_pin(path, pins)
    return Era.TF1_GRAPH if pin is Era.UNKNOWN and dialect is Dialect.PYTHON2 else pin


def _evidence(verdict: Verdict, telling_name: str, is_entry: bool, forced: Era | None) -> str:
    if forced:
        return f"--from {forced.value} says so"
    if verdict.era is Era.UNKNOWN:
        return "programs of several eras import it" if verdict.program_eras else "nothing tells"
    if telling_name:
        return f"it uses `{telling_name}`"
    if is_entry:
        return "its style, its imports or the project's pinned versions say so"
    return "the programs that import it say so"
