"""The work on single files, as each process does it."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from tfcodemod.analysis.facts import ModuleFacts
from tfcodemod.analysis.footprint import footprint_of
from tfcodemod.analysis.packing import packed
from tfcodemod.analysis.project import Layout, ProjectFacts, Summary
from tfcodemod.engine.catalogue import Catalogue
from tfcodemod.engine.dispatch import check_module
from tfcodemod.engine.parsing import Parsed, parse_file
from tfcodemod.engine.plugins import load_rules
from tfcodemod.engine.validate import is_plainly_sound, validate
from tfcodemod.errors import FileError
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.rule.module import Module


class Summarised(NamedTuple):
    summary: Summary | None
    problems: list[Problem]


class Checked(NamedTuple):
    findings: list[Finding]
    problems: list[Problem]
    # What the findings depend on, besides the file itself and the project's facts.
    modules_read: Collection[str]
    footprints: bytes  # packed: for each of those, its `Footprint` or None
    searches: list[tuple[str, str, str]]
    files_read: list[str]


class Worker:
    def __init__(self, root: Path, rule_files: tuple[str, ...]) -> None:
        self._root = root
        self._rule_files = rule_files
        self._catalogue: Catalogue | None = None
        self._kept: dict[str, Parsed] = {}
        self.project: ProjectFacts

    @property
    def catalogue(self) -> Catalogue:
        self._catalogue = self._catalogue or Catalogue(load_rules(self._rule_files))
        return self._catalogue

    def summarise(self, path: str, data: bytes, keeps_tree: bool = False) -> Summarised:
        try:
            parsed = self._parsed(path, data)
        except FileError as error:
            return Summarised(None, [Problem(path, error.line, error.cause)])
        if keeps_tree:
            self._kept[path] = parsed
        return Summarised(parsed.summary(), parsed.problems)

    def link(
        self, summaries: Mapping[str, Summary], layout: Layout, facts: Mapping[str, ModuleFacts]
    ) -> None:
        self.project = ProjectFacts(summaries, layout, facts)

    def module(self, path: str, data: bytes) -> Module:
        parsed = self._parsed(path, data)
        return Module(parsed.source, parsed.flow, self.project, self._root)

    def check(self, path: str, data: bytes, is_for_cache: bool = False) -> Checked:
        module = self.module(path, data)
        findings, problems = check_module(module, self.catalogue)
        if not is_for_cache:
            return Checked(findings, problems, [], b"", [], [])
        inference = module.inference
        # A footprint leaves out line numbers, which a finding can quote.
        words = " ".join({text for found in findings for text in (found.message, found.evidence)})
        footprints = {
            other: None if other in words else footprint_of(reads)
            for other, reads in inference.reads.items()
            if other != path
        }
        searches, files = sorted(inference.searches), sorted(module.files_read)
        return Checked(findings, problems, list(footprints), packed(footprints), searches, files)

    def validate(self, path: str, old: bytes, new: bytes) -> Problem | None:
        try:
            if not is_plainly_sound(path, new):
                validate(self._parsed(path, old), new)
        except FileError as error:
            return Problem(path, error.line, error.cause)
        return None

    def _parsed(self, path: str, data: bytes) -> Parsed:
        parsed = self._kept.get(path)
        return parsed if parsed and parsed.source.data == data else parse_file(path, data)
