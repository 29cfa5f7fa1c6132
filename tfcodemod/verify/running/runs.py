"""The runs that a verdict may need of one side."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Protocol

from tfcodemod.verify.comparison.matching import Turns
from tfcodemod.verify.record import Record
from tfcodemod.verify.running.runner import Job, Side, Variant, run

Progress = Callable[[str], None]

# A difference in the final values has no step, and the first steps are traced in its place.
_EARLY_STEPS = 20


class Runs(Protocol):
    """Live or recorded."""

    def first(self) -> Record: ...

    def again(self) -> Record:
        """Another run, to tell whether the program repeats itself."""

    def nudged(self, turn: int) -> Record | None:
        """A run with rounding errors of its own, if it can be had. Turns count from one."""

    def traced(self, step: int | None) -> Record: ...

    def aligned(self, turns: Turns) -> "Runs | None":
        """The runs whose draws depend on no name or call, if they can be had."""

    def settled(self) -> "Runs | None":
        """The runs in which the races of the first have one outcome, if they can be had."""


class Live:
    """A side that is run when asked, and no run twice.

    `prepare` may take minutes, and so waits until then.
    """

    def __init__(
        self,
        name: str,
        job: Job,
        prepare: Callable[[], Side],
        say: Progress,
        base: Variant | None = None,
    ) -> None:
        self._name, self._job, self._prepare, self._say = name, job, cache(prepare), say
        self._base = base or Variant()
        self._records: dict[str, Record] = {}
        self._derived: dict[str, Live] = {}

    def first(self) -> Record:
        if self._base.settled:
            return self._run(" with its races settled", self._base)
        if self._base.turns is not None:
            return self._run(" with the same starting weights and draws as the other", self._base)
        is_bounded = self._job.steps or self._job.timeout
        return self._run(
            "" if is_bounded else " to its end (--steps N stops it sooner)", self._base
        )

    def again(self) -> Record:
        return self._run(
            " again, to see whether it repeats itself", self._base._replace(again=True)
        )

    def nudged(self, turn: int) -> Record:
        return self._run(
            " with other rounding errors, to see how they grow", self._base._replace(nudge=turn)
        )

    def traced(self, step: int | None) -> Record:
        last = step or min(_EARLY_STEPS, self._job.steps or _EARLY_STEPS)
        return self._run(" with tracing", self._base._replace(trace=step or 0), last)

    def aligned(self, turns: Turns) -> "Live":
        return self._with(Variant(turns=turns))

    def settled(self) -> "Live":
        races = self.first().races
        return self._with(self._base._replace(settled=races)) if races else self

    def _with(self, base: Variant) -> "Live":
        side = Live(self._name, self._job, self._prepare, self._say, base)
        return self._derived.setdefault(repr(base), side)

    def _run(self, how: str, variant: Variant, steps: int | None = None) -> Record:
        if (key := repr(variant)) not in self._records:
            side, job = self._prepare(), replace(self._job, steps=steps or self._job.steps)
            self._say(f"Running the {self._name} code{how}")
            self._records[key] = run(job, side, variant)
        return self._records[key]
