"""Verifies the migration of a project: sets up both sides, and has them judged."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from tfcodemod.engine.settings import Settings
from tfcodemod.errors import UserError
from tfcodemod.verify import judge
from tfcodemod.verify.environments import python_for
from tfcodemod.verify.migration import Migration, fixes_near, migrate_in_memory
from tfcodemod.verify.recipe import new_recipe, old_recipe
from tfcodemod.verify.reference import Reference, digests
from tfcodemod.verify.requirements import read_needs
from tfcodemod.verify.result import Result, Verdict
from tfcodemod.verify.runner import Job, Side
from tfcodemod.verify.sides import Code
from tfcodemod.verify.tolerance import Tolerance
from tfcodemod.verify.vintage import vintage_of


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
    say: judge.Progress = lambda message: None

    def run(self, reference: Reference | None = None) -> Result:
        new = self.new or self._migration.migrated
        if not reference and not new.paths_unlike(self.old):
            self.say("Both sides have the same code. If it is migrated already, use --before REF.")
        new_side = self._side("new", new, self.new_python)
        result = judge.judge(self.job, reference or self._old_side(), new_side, self.tolerance)
        if result.verdict is not Verdict.DIFFER or (reference and not new.paths_unlike(self.old)):
            return result
        return replace(result, fixes=fixes_near(result, self._migration.findings, self.old, new))

    def record_reference(self) -> Reference | Result:
        """A result where the old code cannot serve as a reference."""
        side = self._old_side()
        first = side.first()
        refusal = judge.unusable(self.job, first)
        refusal = refusal or judge.unrepeatable(self.job, first, side.again(), self.tolerance)
        if refusal:
            return refusal
        command, folder = list(self.job.command), self.job.folder.as_posix()
        unmigrated = digests(self.old, self.old.paths_unlike(self._migration.migrated))
        return Reference(command, folder, self.job.steps, first, side.traced(None), unmigrated)

    def _old_side(self) -> judge.Live:
        return self._side("old", self.old, self.old_python)

    def _side(self, name: str, code: Code, python: Path | None) -> judge.Live:
        def build() -> Path:
            vintage = vintage_of(self.job, self._migration.project)
            needs = read_needs(code.bytes_of, self.job.folder.as_posix())
            if name == "old":
                return python_for(old_recipe(vintage, needs, self.packages), self.say)
            packages = [*self._migration.packages, *self.packages]
            return python_for(new_recipe(vintage, needs, packages), self.say)

        return judge.Live(name, self.job, lambda: Side(code.overlay, python or build()), self.say)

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
