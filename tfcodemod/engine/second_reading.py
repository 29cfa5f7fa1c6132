"""Checks a module by the proven facts too, if a rule has asked for one that is only supposed."""

import copy
from collections.abc import Mapping
from typing import Any, cast

from tfcodemod.analysis.project.facts import ModuleFacts
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.engine.catalogue import Catalogue
from tfcodemod.engine.dispatch import check_module
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.rule.module import Module

_QUESTIONS = [name for name in vars(ModuleFacts) if not name.startswith("_")]


class _Watched:
    """Answers as the supposed facts do, and notes each question that proof answers otherwise."""

    def __init__(self, supposed: ModuleFacts, proven: ModuleFacts, asked: set[str]) -> None:
        self._supposed, self._asked = supposed, asked
        for name in _QUESTIONS:
            if getattr(supposed, name) == getattr(proven, name):
                setattr(self, name, getattr(supposed, name))

    def __getattr__(self, name: str) -> Any:
        self._asked.add(name)
        return getattr(self._supposed, name)


class SecondReading:
    def __init__(self, project: ProjectFacts, proven: Mapping[str, ModuleFacts]) -> None:
        """`proven` has the facts of the modules whose findings they may change."""
        self._in_doubt = proven
        self._asked: set[str] = set()
        watched = {
            path: cast(ModuleFacts, _Watched(project.facts[path], facts, self._asked))
            for path, facts in proven.items()
            if facts != project.facts[path]
        }
        self.supposed = project.with_facts({**project.facts, **watched})
        self._proven = project.with_facts({**project.facts, **proven})

    def check(
        self, module: Module, catalogue: Catalogue
    ) -> tuple[list[Finding], list[Finding] | None, list[Problem]]:
        """The findings as supposed, then as proven. `module` is one of `self.supposed`."""
        self._asked.clear()
        findings, problems = check_module(module, catalogue)
        facts = self._in_doubt.get(module.path)
        if not (facts and self._asked) or (facts.era is not module.era and not findings):
            return findings, None, problems
        if_proven, failures = self._as_proven(module, catalogue)
        return findings, if_proven, problems + failures

    def _as_proven(
        self, module: Module, catalogue: Catalogue
    ) -> tuple[list[Finding], list[Problem]]:
        if "on_v1" in self._asked:
            del module.references
        other = copy.copy(module)
        other.project, other.facts = self._proven, self._proven.facts[module.path]
        if self._has_same_values(module):
            checked = check_module(other, catalogue)
            if self._has_same_values(module):
                return checked
        other.inference = Module(module.source, module.flow, self._proven, module.root).inference
        other.inference.reads = module.inference.reads
        other.inference.searches = module.inference.searches
        return check_module(other, catalogue)

    def _has_same_values(self, module: Module) -> bool:
        return all(
            self._proven.floors_division(path) == self.supposed.floors_division(path)
            for path, reads in module.inference.reads.items()
            if reads.division
        )
