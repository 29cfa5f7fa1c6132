"""Decides which runs are needed, and gives the verdict."""

import re
from dataclasses import replace
from typing import NamedTuple

from tfcodemod.verify.comparison import locate
from tfcodemod.verify.comparison.basis import Basis, basis_of
from tfcodemod.verify.comparison.differences import Difference, count_differences, first_difference
from tfcodemod.verify.comparison.matching import turn_tables
from tfcodemod.verify.comparison.numbering import numbered_like
from tfcodemod.verify.comparison.outcomes import are_stopped_apart, is_reshaped
from tfcodemod.verify.comparison.sensitivity import MARGIN, widened
from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.comparison.updates import has_trained
from tfcodemod.verify.comparison.varying import steadied
from tfcodemod.verify.record import Record
from tfcodemod.verify.result import Result, Verdict, compared
from tfcodemod.verify.running.runner import Job
from tfcodemod.verify.running.runs import Runs

NUDGED_RUNS = 3
_OF_VALUES = ("result", "printed", "logged", "final", "file")
_MISSING_PACKAGE = re.compile(r"No module named '?\w+'?$")
_VARIES = (
    "Two runs of the old code differ from each other. The usual causes are the order of a set of "
    "strings, threads that race, the clock, a source of randomness that takes no seed, and a "
    "checkpoint outside the project that one run leaves for the next."
)
_CHAOTIC = (
    "A rounding error alone makes the old code part from itself, no later than the new code parts "
    "from it. Stop before that with --steps."
)
_OTHER_DRAWS = (
    "The two sides differ, but they draw their random numbers in different ways, and this "
    "reference cannot be given the same ones. Record it again, or use --against REV."
)


def judge(
    job: Job, old_side: Runs, new_side: Runs, tolerance: Tolerance, unpaired: bool = False
) -> Result:
    """Calls are paired unless `unpaired` is given, or the shape of the code has changed."""
    old = old_side.first()
    if refusal := unusable(job, old):
        return refusal
    new = numbered_like(old, new_side.first())
    paired = not (unpaired or is_reshaped(old, new))
    if paired or _probe_trouble(new, "new"):
        return _verdict(job, old_side, new_side, True, tolerance)

    basis, difference = _compare(old, new, False, tolerance)
    if not (_may_be_chance(difference) if difference else are_stopped_apart(old, new)):
        return _verdict(job, old_side, new_side, False, tolerance)
    results = []
    if before := old_side.aligned({}):
        if refusal := unusable(job, before.first()):
            return refusal
        for after in filter(None, map(new_side.aligned, turn_tables(old, new))):
            results.append(_verdict(job, before, after, False, tolerance))
            if results[-1].verdict is Verdict.AGREE:
                return results[-1]
    if not results and difference and new.draws:
        result = Result(Verdict.NOT_COMPARABLE, _OTHER_DRAWS, list(job.command), old, new)
        return _with_basis(result, basis)
    return results[0] if results else _verdict(job, old_side, new_side, False, tolerance)


class _Finding(NamedTuple):
    """Where the sides part, and where the old code parts from itself and why."""

    basis: Basis
    difference: Difference | None
    noise: Difference | None = None
    cause_of_noise: str = _VARIES

    @property
    def is_of_values(self) -> bool:
        return self.difference is not None and self.difference.kind in _OF_VALUES

    @property
    def is_noise(self) -> bool:
        return bool(self.noise and self.difference and self.noise.order <= self.difference.order)


def _verdict(
    job: Job, old_side: Runs, new_side: Runs, paired: bool, tolerance: Tolerance
) -> Result:
    """A difference counts unless time, a race or rounding accounts for it."""
    old = old_side.first()
    new = numbered_like(old, new_side.first())
    result = Result(Verdict.NOT_COMPARABLE, "", list(job.command), old, new)
    if trouble := _probe_trouble(new, "new"):
        return replace(result, reason=trouble)

    found = _Finding(*_compare(old, new, paired, tolerance))
    if _may_be_chance(found.difference):
        again = old_side.again()
        if old.has_all_output:
            old = steadied(old, again, tolerance)
        elif found.difference and found.difference.kind == "printed":
            new = steadied(new, numbered_like(old, new_side.again()), tolerance)
        noise = _compare(old, again, paired, tolerance)[1]
        found = _Finding(*_compare(old, new, paired, tolerance), noise)
    if found.is_of_values and (old.races or new.races):
        before, after = old_side.settled(), new_side.settled()
        if before and after and not (before.first().crash or after.first().crash):
            return _verdict(job, before, after, paired, tolerance)
    if found.is_of_values and not found.is_noise and old.variables:
        found = _beyond_rounding(found, old, new, old_side, tolerance)

    basis, difference = found[:2]
    if difference is None:
        result = _without_difference(result, basis, tolerance)
    elif found.is_noise:
        result = replace(result, reason=found.cause_of_noise, difference=found.noise)
    else:
        origin = locate.lost_write(old, new)
        if found.is_of_values and not origin:
            origin = (
                _trace(difference, old_side, new_side, tolerance)
                if paired
                else locate.update_origin(basis.old, basis.new, tolerance)
            )
        reason = f"The new code does not compute what the old code did.{_import_advice(new)}"
        result = replace(result, verdict=Verdict.DIFFER, reason=reason, difference=difference)
        result = replace(result, frames=difference.frames, origin=origin)
    return _with_basis(result, basis)


def _beyond_rounding(
    found: _Finding, old: Record, new: Record, old_side: Runs, tolerance: Tolerance
) -> _Finding:
    """What is left of a difference once each number has the slack that nudged runs call for."""
    strict, loose = found.basis, old
    for turn in range(1, NUDGED_RUNS + 1):
        nudged = old_side.nudged(turn)
        if not (nudged and amplifies_rounding(old, nudged, tolerance)):
            break
        loose = widened(loose, nudged)
        basis, difference = _compare(loose, new, strict.paired, tolerance)
        if not difference:
            loosened = count_differences(strict.old, strict.new, tolerance)
            return _Finding(basis._replace(loosened=loosened), None)
        noise = _compare(loose, nudged, strict.paired, tolerance)[1]
        found = _Finding(basis, difference, noise, _CHAOTIC)
    return found


def amplifies_rounding(old: Record, nudged: Record, tolerance: Tolerance) -> bool:
    """Whether the nudged run calls for more slack than the tolerance gives."""
    if nudged.crash or _probe_trouble(nudged, "old"):
        return False
    close = Tolerance(tolerance.rtol / MARGIN, tolerance.atol / MARGIN)
    return _compare(old, nudged, True, close)[1] is not None


def _compare(
    old: Record, new: Record, paired: bool, tolerance: Tolerance
) -> tuple[Basis, Difference | None]:
    basis = basis_of(old, new, paired, tolerance)
    return basis, first_difference(basis.old, basis.new, tolerance)


def _may_be_chance(difference: Difference | None) -> bool:
    return difference is not None and difference.kind not in ("crash", "status")


def _without_difference(result: Result, basis: Basis, tolerance: Tolerance) -> Result:
    if basis.old.timed_out or basis.new.timed_out:
        reason = (
            f"The {'old' if basis.old.timed_out else 'new'} code ran out of time. The "
            f"{basis.steps} steps that both sides reached agree; stop both there with --steps."
        )
        return replace(result, reason=reason)
    if basis.old.updates == 0 and has_trained(basis.old) != has_trained(basis.new):
        reason = "Only one side came to change a variable. Give them more --steps."
        return replace(result, reason=reason)
    if not any(basis.counts.values()):
        return replace(result, reason="The two sides have nothing in common that can be compared.")
    return replace(result, verdict=Verdict.AGREE, reason=_close_call(basis, tolerance))


def _close_call(basis: Basis, tolerance: Tolerance) -> str:
    """A wrong epsilon often stays within the tolerance, though far above rounding."""
    tight = tolerance._replace(rtol=tolerance.rtol / 10)
    found = None if basis.loosened else first_difference(basis.old, basis.new, tight)
    if found is None:
        return ""
    where = f" at {found.site}" if found.site else ""
    values = f"{found.gap.old} against {found.gap.new}"
    return f"\nThey would part with --rtol {tight.rtol:g}{where}: {values}."


def _with_basis(result: Result, basis: Basis) -> Result:
    """The first line of the reason ends with what the verdict rests on."""
    first, *rest = result.reason.split("\n")
    return replace(result, reason="\n".join([f"{first} {basis}".strip(), *rest]), basis=basis)


def without(agreement: Result, left_out: list[str]) -> Result:
    """The agreement, with more that it does not cover."""
    assert agreement.basis
    basis = agreement.basis._replace(left_out=left_out + agreement.basis.left_out)
    rest = "".join(agreement.reason.partition("\n")[1:])
    return _with_basis(replace(agreement, reason=rest), basis)


def unusable(job: Job, old: Record) -> Result | None:
    """The answer where nothing can be held against this record of the old code."""
    counts = compared(old)
    if old.crash:
        reason = f"The old code crashes: {old.crash.message.strip()}{_import_advice(old)}"
    elif old.status and not old.timed_out and (old.status < 0 or not counts["results"]):
        reason = f"The old code fails with exit status {old.status}.\n{old.errors}".strip()
    elif trouble := _probe_trouble(old, "old"):
        reason = trouble
    elif not (any(counts.values()) or old.logged or old.files):
        ran = "ran out of time" if old.timed_out else "ended"
        reason = f"The old code {ran} before it computed or printed anything to compare."
    else:
        return None
    frames = old.crash.frames if old.crash else []
    return Result(Verdict.NOT_COMPARABLE, reason, list(job.command), old, frames=frames)


def unrepeatable(job: Job, old: Record, again: Record, tolerance: Tolerance) -> Result | None:
    basis, noise = _compare(old, again, True, tolerance)
    if old.timed_out and not noise:
        reason = "The old code ran out of time. Shorten it with --steps."
    elif noise or not any(basis.counts.values()):
        reason = _VARIES
    else:
        return None
    return Result(Verdict.NOT_COMPARABLE, reason, list(job.command), old, difference=noise)


def _import_advice(record: Record) -> str:
    if record.crash and _MISSING_PACKAGE.search(record.crash.message):
        return "\nIf its environment lacks a package, add that with --with PACKAGE."
    return ""


def _probe_trouble(record: Record, name: str) -> str | None:
    if record.fault:
        return f"The probe could not record the {name} code:\n{record.fault.strip()}"
    if record.backend and not record.crash:
        return (
            f"The {name} code runs Keras on {record.backend}, whose variables and draws are not "
            "recorded. Run it with KERAS_BACKEND=tensorflow."
        )
    if record.python is None and not record.status:
        return "The command started no Python that loads the probe (-I, -E and -S keep it out)."
    return None


def _trace(
    difference: Difference, old_side: Runs, new_side: Runs, tolerance: Tolerance
) -> locate.Origin | None:
    old = old_side.traced(difference.step)
    new = numbered_like(old, new_side.traced(difference.step))
    origin = locate.traced_origin(old, new, tolerance, difference.order)
    if origin is None and difference.variable:
        return locate.variable_origin(difference.variable, difference.gap, old, new, tolerance)
    return origin
