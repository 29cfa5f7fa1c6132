"""Checks a module by the proven facts too, if a rule has asked for one that is only supposed."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, cast

from tfcodemod.analysis.project.facts import ModuleFacts
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.engine.catalogue import Catalogue
from tfcodemod.engine.dispatch import check_module
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import Rule

_QUESTIONS = [name for name in vars(ModuleFacts) if not name.startswith("_")]


class _Watched:
    """Answers as the supposed facts do, and tells of each question that proof answers otherwise."""

    def __init__(self, supposed: ModuleFacts, proven: ModuleFacts, tell: Callable[[str], None]):
        self._supposed, self._tell = supposed, tell
        for name in _QUESTIONS:
            if getattr(supposed, name) == getattr(proven, name):
                setattr(self, name, getattr(supposed, name))

    def __getattr__(self, name: str) -> Any:
        self._tell(name)
        return getattr(self._supposed, name)


class SecondReading:
    """Only the rules that asked are run again, so no rule may pass a fact on to another."""

    def __init__(self, project: ProjectFacts, proven: Mapping[str, ModuleFacts]) -> None:
        """`proven` has the facts of the modules whose findings they may change."""
        self._in_doubt = proven
        self._asked: set[tuple[str, str]] = set()  # rule and question
        self._rule = ""
        watched = {
            path: cast(ModuleFacts, _Watched(project.facts[path], facts, self._note))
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
        findings, problems = check_module(module, catalogue, self._start)
        facts = self._in_doubt.get(module.path)
        if not (facts and self._asked) or (facts.era is not module.era and not findings):
            return findings, None, problems
        rules, questions = map(frozenset, zip(*self._asked, strict=True))
        if "on_v1" in questions:
            del module.references
        elif self._has_same_values(module):
            found, failures = check_module(self._as_proven(module), catalogue.of_only(rules))
            if self._has_same_values(module):
                others = [finding for finding in findings if finding.rule not in rules]
                return findings, others + found, problems + failures
        other = self._as_proven(module)
        other.inference = module.inference.on(self._proven)
        found, failures = check_module(other, catalogue)
        return findings, found, problems + failures

    def _start(self, rule: Rule) -> None:
        self._rule = rule.name

    def _note(self, question: str) -> None:
        self._asked.add((self._rule, question))

    def _as_proven(self, module: Module) -> Module:
        other = copy.copy(module)
        other.project, other.facts = self._proven, self._proven.facts[module.path]
        return other

    def _has_same_values(self, module: Module) -> bool:
        return all(
            self._proven.floors_division(path) == self.supposed.floors_division(path)
            for path, reads in module.inference.reads.items()
            if reads.division
        )
