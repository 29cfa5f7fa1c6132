"""The whole project, as the rules that run once, after all modules, see it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.analysis.values.inference import Inference
from tfcodemod.knowledge import libraries
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.source.text import Source


@dataclass(frozen=True)
class Project:
    root: Path
    files: Sequence[str]  # all of them, of any kind
    targets: Collection[str]  # those that the command line covers; findings in others are dropped
    facts: ProjectFacts
    findings: Sequence[Finding]  # of the rules that ran before
    exists: Callable[[str], bool]  # also for a file that is skipped
    source: Callable[[str], Source]  # raises FileError
    module: Callable[[str], Module]  # parses the file again, so use it for a few only
    packages: Sequence[str]  # that the target needs for an old program
    is_modern: bool  # --modern
    # What the fixes of earlier runs need, in each file.
    owed_packages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # In a conversion: the entry point of each program, and all of its modules.
    converting: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def document(self, path: str) -> Document:
        return Document(self.source(path))

    def inference(self) -> Inference:
        return Inference(self.facts, libraries, "")
