"""Decides which runs are needed, and gives the verdict."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from tfcodemod.verify import locate
from tfcodemod.verify.compare import Difference, first_difference
from tfcodemod.verify.numbering import numbered_like
from tfcodemod.verify.record import Record
from tfcodemod.verify.result import Result, Verdict, compared
from tfcodemod.verify.runner import Job, Side, run
from tfcodemod.verify.tolerance import Tolerance

Progress = Callable[[str], None]

# A difference in the final values has no step, and the first steps are traced in its place.
_EARLY_STEPS = 20
_LOOSE_RTOL = 0.03
_MISSING_PACKAGE = re.compile(r"No module named '?\w+'?$")
_VARIES = (
    "Two runs of the old code differ from each other. The usual causes are the order of a set of "
    "strings, threads that race, the clock, a source of randomness that takes no seed, and a "
    "checkpoint outside the project that one run leaves for the next."
)


class Runs(Protocol):
    """The runs of one side, live or recorded."""

    def first(self) -> Record: ...

    def again(self) -> Record:
        """Another run, to tell whether the program repeats itself."""

    def traced(self, step: int | None) -> Record: ...


class Live:
    """A side that is run when asked. `prepare` may take minutes, and so waits until then."""

    def __init__(self, name: str, job: Job, prepare: Callable[[], Side], say: Progress) -> None:
        self._name, self._job, self._prepare, self._say = name, job, prepare, say
        self._side: Side | None = None

    def first(self) -> Record:
        is_bounded = self._job.steps or self._job.timeout
        return self._run("" if is_bounded else " to its end (--steps N stops it sooner)", self._job)

    def again(self) -> Record:
        # With another hash seed, a program that depends on the order of a set shows it.
        return self._run(" again, to see whether it repeats itself", self._job, hash_seed=1)

    def traced(self, step: int | None) -> Record:
        last = step or min(_EARLY_STEPS, self._job.steps or _EARLY_STEPS)
        return self._run(" with tracing", replace(self._job, steps=last), trace=step or 0)

    def _run(self, how: str, job: Job, hash_seed: int = 0, trace: int | None = None) -> Record:
        self._side = self._side or self._prepare()
        self._say(f"Running the {self._name} code{how}")
        return run(job, self._side, hash_seed, trace)


def judge(job: Job, old_side: Runs, new_side: Runs, tolerance: Tolerance) -> Result:
    old = old_side.first()
    if refusal := unusable(job, old):
        return refusal
    new = numbered_like(old, new_side.first())
    result = Result(Verdict.NOT_COMPARABLE, "", list(job.command), old, new)
    if trouble := _probe_trouble(new, "new"):
        return replace(result, reason=trouble)
    difference = first_difference(old, new, tolerance)
    if difference is None:
        if old.timed_out or new.timed_out:
            both = min(len(old.steps), len(new.steps))
            reason = (
                f"The {'old' if old.timed_out else 'new'} code ran out of time. The {both} steps "
                "that both sides reached agree; stop them both there with --steps."
            )
            return replace(result, reason=reason)
        return replace(result, verdict=Verdict.AGREE, reason=f"Compared {inventory(old)}.")

    if difference.kind not in ("crash", "status"):
        noise = first_difference(old, old_side.again(), tolerance)
        if noise and noise.order <= difference.order:
            return replace(result, reason=_VARIES, difference=noise)
    advice = _import_advice(new) or _rounding_advice(difference, old, new, tolerance)
    return replace(
        result,
        verdict=Verdict.DIFFER,
        reason=f"The new code does not compute what the old code did.{advice}",
        difference=difference,
        frames=difference.frames,
        origin=locate.lost_write(old, new) or _trace(difference, old_side, new_side, tolerance),
    )


def unusable(job: Job, old: Record) -> Result | None:
    """The answer where nothing can be held against this record of the old code."""
    counts = compared(old)
    if old.crash:
        reason = f"The old code crashes: {old.crash.message.strip()}{_import_advice(old)}"
    elif old.status and not old.timed_out and (old.status < 0 or not counts["results"]):
        reason = f"The old code fails with exit status {old.status}.\n{old.errors}".strip()
    elif trouble := _probe_trouble(old, "old"):
        reason = trouble
    elif not any(counts.values()):
        ran = "ran out of time" if old.timed_out else "ended"
        reason = f"The old code {ran} before it computed or printed anything to compare."
    else:
        return None
    frames = old.crash.frames if old.crash else []
    return Result(Verdict.NOT_COMPARABLE, reason, list(job.command), old, frames=frames)


def unrepeatable(job: Job, old: Record, again: Record, tolerance: Tolerance) -> Result | None:
    noise = first_difference(old, again, tolerance)
    if not (noise or old.timed_out):
        return None
    reason = _VARIES if noise else "The old code ran out of time. Shorten it with --steps."
    return Result(Verdict.NOT_COMPARABLE, reason, list(job.command), old, difference=noise)


def inventory(record: Record) -> str:
    counts = {name: count for name, count in compared(record).items() if count}
    listed = ", ".join(f"{n:,} {name.removesuffix('s' * (n == 1))}" for name, n in counts.items())
    if list(counts) == ["printed lines"]:
        return f"only {listed}, since no variable or result was recorded"
    return listed + (f" in {len(record.steps):,} steps" if len(record.steps) > 1 else "")


def _import_advice(record: Record) -> str:
    if record.crash and _MISSING_PACKAGE.search(record.crash.message):
        return "\nIf its environment lacks a package, add that with --with PACKAGE."
    return ""


def _rounding_advice(difference: Difference, old: Record, new: Record, tolerance: Tolerance) -> str:
    agreeing = difference.step - 1 if difference.step else len(old.steps)
    if agreeing < 2 or first_difference(old, new, tolerance._replace(rtol=_LOOSE_RTOL)):
        return ""
    return (
        f"\nThe first {agreeing} steps agree, and everything does with --rtol {_LOOSE_RTOL}. "
        "Training amplifies rounding, so this may be no fault: try fewer --steps."
    )


def _probe_trouble(record: Record, name: str) -> str | None:
    if record.fault:
        return f"The probe could not record the {name} code:\n{record.fault.strip()}"
    if record.python is None and not record.status:
        return "The command started no Python that loads the probe (-I, -E and -S keep it out)."
    return None


def _trace(
    difference: Difference, old_side: Runs, new_side: Runs, tolerance: Tolerance
) -> locate.Origin | None:
    if difference.kind not in ("result", "printed", "final"):
        return None
    old = old_side.traced(difference.step)
    new = numbered_like(old, new_side.traced(difference.step))
    origin = locate.traced_origin(old, new, tolerance, difference.order)
    if origin is None and difference.variable:
        return locate.variable_origin(difference.variable, difference.gap, old, new, tolerance)
    return origin
