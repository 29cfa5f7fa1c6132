"""Verifies the migration of a project: sets up both sides, and has them judged."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from tfcodemod.engine.settings import Settings
from tfcodemod.errors import UserError
from tfcodemod.verify import judge
from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.comparison.varying import steadied
from tfcodemod.verify.environment.build import python_for
from tfcodemod.verify.environment.recipe import new_recipe, old_recipe
from tfcodemod.verify.environment.requirements import read_needs
from tfcodemod.verify.environment.vintage import vintage_of
from tfcodemod.verify.migration import Migration, fixes_near, migrate_in_memory
from tfcodemod.verify.record import Record
from tfcodemod.verify.reference import Recording, Reference, digests
from tfcodemod.verify.result import Result, Verdict
from tfcodemod.verify.running.runner import Job, Side
from tfcodemod.verify.running.runs import Live, Progress
from tfcodemod.verify.running.sides import Code

_UNKNOWN = "changed after the migration; both sides ran it as it is now"


@dataclass
class Verification:
    """Without `new`, the old code is migrated for it. An interpreter that is not named is built."""

    job: Job
    old: Code
    new: Code | None
    settings: Settings
    old_python: Path | None = None
    new_python: Path | None = None
    packages: Sequence[str] = ()
    tolerance: Tolerance = field(default_factory=Tolerance)
    say: Progress = lambda message: None
    unpaired: bool = False

    def run(self, reference: Reference | None = None) -> Result:
        new = self.new or self._migration.migrated
        if not reference and not new.paths_unlike(self.old):
            self.say("Both sides have the same code. If it is migrated already, use --against REV.")
        new_side = self._side("new", new, self.new_python)
        old_side = reference.runs if reference else self._old_side()
        result = judge.judge(self.job, old_side, new_side, self.tolerance, self.unpaired)
        if not reference and result.verdict is Verdict.AGREE and self.old.unknown:
            result = judge.without(result, [f"{path} ({_UNKNOWN})" for path in self.old.unknown])
        if result.verdict is not Verdict.DIFFER or (reference and not new.paths_unlike(self.old)):
            return result
        return replace(result, fixes=fixes_near(result, self._migration.findings, self.old, new))

    def record_reference(self) -> Reference | Result:
        """A result where the old code cannot serve as a reference."""
        side = self._old_side()
        first = side.first()
        if refusal := judge.unusable(self.job, first):
            return refusal
        if first.races and self._unrepeatable(side):
            side = side.settled()
        if refusal := self._unrepeatable(side):
            return refusal
        first = steadied(side.first(), side.again(), self.tolerance)
        has_durations = any(line.varies for lines in first.texts.values() for line in lines)
        runs = replace(self._recording(side, has_durations), record=first, trace=side.traced(None))
        if first.variables or first.draws:  # What a later port is held against.
            runs = replace(runs, alignment=self._recording(side.aligned({}), has_durations))
        command, folder = list(self.job.command), self.job.folder.as_posix()
        unmigrated = digests(self.old, self.old.paths_unlike(self._migration.migrated))
        return Reference(command, folder, self.job.steps, runs, unmigrated)

    def _unrepeatable(self, side: Live) -> Result | None:
        first = steadied(side.first(), side.again(), self.tolerance)
        return judge.unrepeatable(self.job, first, side.again(), self.tolerance)

    def _recording(self, side: Live, has_durations: bool) -> Recording:
        first = side.first()
        if has_durations:
            first = steadied(first, side.again(), self.tolerance)
        nudges = []
        if first.variables and judge.amplifies_rounding(first, side.nudged(1), self.tolerance):
            nudges = [side.nudged(turn) for turn in range(1, judge.NUDGED_RUNS + 1)]
        settled = self._recording(side.settled(), has_durations) if first.races else None
        return Recording(first, Record(), nudges, settlement=settled)

    def _old_side(self) -> Live:
        return self._side("old", self.old, self.old_python)

    def _side(self, name: str, code: Code, python: Path | None) -> Live:
        def build() -> Path:
            vintage = vintage_of(self.job, self._migration.project)
            needs = read_needs(code.bytes_of, self.job.folder.as_posix())
            if name == "old" and (recipe := old_recipe(vintage, needs, self.packages)):
                return python_for(recipe, self.say)
            packages = [*self._migration.packages_of(code), *self.packages]
            return python_for(new_recipe(vintage, needs, packages), self.say)

        return Live(name, self.job, lambda: Side(code.overlay, python or build()), self.say)

    @cached_property
    def _migration(self) -> Migration:
        return migrate_in_memory(self.old, self.settings)


def interpreter(name: str | None) -> Path | None:
    if name is None:
        return None
    found = shutil.which(name)
    if found is None:
        raise UserError(f"{name} is not a program. Name an interpreter, such as ENV/bin/python.")
    return Path(found).absolute()  # Not resolved: a virtual environment is known by its link.
