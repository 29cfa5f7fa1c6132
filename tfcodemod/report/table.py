"""The one table of results that feeds every format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tfcodemod.analysis.project.facts import ModuleFacts
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.rule.rule import Rule
from tfcodemod.source.discover import Skipped
from tfcodemod.source.root import PENDING_FILE
from tfcodemod.source.write import Change


@dataclass(frozen=True)
class Report:
    root: Path
    rules: Mapping[str, Rule]
    modules: Mapping[str, ModuleFacts]  # those that were checked
    findings: Sequence[Finding]  # what is left
    problems: Sequence[Problem]
    skipped: Sequence[Skipped]
    fixed: Sequence[Finding] = ()
    changes: Sequence[Change] = ()
    baselined: int = 0  # how many more findings a baseline hides

    @property
    def exit_code(self) -> int:
        return 2 if self.problems else 1 if self.findings else 0

    @property
    def code_changes(self) -> list[Change]:
        return [change for change in self.changes if change.path != PENDING_FILE]

    @property
    def without_era(self) -> list[str]:
        """The modules that use TensorFlow, and of which nothing tells for which release."""
        return [
            path
            for path, facts in self.modules.items()
            if facts.era.value == "unknown" and facts.signs & Sign.TENSORFLOW
        ]
