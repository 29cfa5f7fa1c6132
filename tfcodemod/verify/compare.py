"""Finds the first place where two records part."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from tfcodemod.verify.printed import same_words, words
from tfcodemod.verify.record import Record, Site, Step, Variable
from tfcodemod.verify.tolerance import Gap, Tolerance, gap_between

NOTHING = "(nothing)"


@dataclass(frozen=True)
class Difference:
    """`kind` is crash, variable, result, printed, final or status. `order` sorts by time."""

    kind: str
    order: float
    subject: str
    gap: Gap
    site: Site | None
    old_site: Site | None = None
    step: int | None = None
    variable: str | None = None
    frames: list[Site] = field(default_factory=list)


def first_difference(old: Record, new: Record, tolerance: Tolerance) -> Difference | None:
    """After a timeout, only what both sides reached is compared."""
    whole = not (old.timed_out or new.timed_out)
    searches = [_crash(new), _steps(old, new, tolerance, whole), _lines(old, new, tolerance, whole)]
    if whole:
        searches += [_variables(old, new), _finals(old, new, tolerance), _status(old, new)]
    firsts = filter(None, (next(search, None) for search in searches))
    return min(firsts, key=lambda difference: difference.order, default=None)


def _crash(new: Record) -> Iterator[Difference]:
    if new.crash:
        gap = Gap("", "no error", new.crash.message.strip())
        site = new.crash.frames[-1] if new.crash.frames else None
        yield Difference("crash", -3, "The program crashes", gap, site, frames=new.crash.frames)


def _status(old: Record, new: Record) -> Iterator[Difference]:
    if old.status != new.status:
        gap = Gap("", str(old.status), f"{new.status}\n{new.errors}".strip())
        # A program that failed has left much undone, and the failure is the cause.
        yield Difference("status", -2 if new.status else math.inf, "The exit status", gap, None)


def _variables(old: Record, new: Record) -> Iterator[Difference]:
    def show(name: str, variable: Variable) -> str:
        return f"{name}, {variable.dtype} {variable.shape}"

    for name, before in old.variables.items():
        after = new.variables.get(name)
        if after and (before.shape, before.dtype) != (after.shape, after.dtype):
            gap = Gap("", show(name, before), show(name, after))
            yield Difference("variable", -1, "A variable's layout", gap, after.site, before.site)
    lost = [item for item in old.variables.items() if item[0] not in new.variables]
    gained = [item for item in new.variables.items() if item[0] not in old.variables]
    for gone, come in zip_longest(lost, gained):
        gap = Gap("", show(*gone) if gone else NOTHING, show(*come) if come else NOTHING)
        subject = "A variable's name" if gone and come else "A variable that one side lacks"
        yield Difference("variable", -1, subject, gap, come and come[1].site, gone and gone[1].site)


def _steps(old: Record, new: Record, tolerance: Tolerance, whole: bool) -> Iterator[Difference]:
    # A run that returns nothing, such as an initializer's, has nothing to line up by.
    results = [[step for step in record.steps if step.values] for record in (old, new)]
    for before, after in zip_longest(*results):
        if before and after:
            yield from _step(before, after, tolerance)
        elif whole:
            number = (before or after).number
            gap = Gap("", before.call if before else NOTHING, after.call if after else NOTHING)
            sites = after and after.site, before and before.site
            yield Difference("result", number, f"Step {number}", gap, *sites, step=number)


def _step(old: Step, new: Step, tolerance: Tolerance) -> Iterator[Difference]:
    where = f"step {new.number} ({new.call})"
    if len(old.values) != len(new.values):
        gap = Gap("", str(len(old.values)), str(len(new.values)))
        subject = f"The number of results of {where}"
        yield Difference("result", old.number, subject, gap, new.site, old.site, new.number)
    for before, after in zip(old.values, new.values, strict=False):
        if found := gap_between(before, after, tolerance):
            sites = after.site or new.site, before.site or old.site
            subject = f"`{after.label}` in {where}"
            yield Difference("result", old.number, subject, found, *sites, step=new.number)


def _lines(old: Record, new: Record, tolerance: Tolerance, whole: bool) -> Iterator[Difference]:
    for before, after in zip_longest(old.lines, new.lines):
        if not (before and after):
            if not whole:
                return
        elif same_words(words(before.text, old), words(after.text, new), tolerance):
            continue
        gap = Gap("", before.text if before else NOTHING, after.text if after else NOTHING)
        step = (before or after).step
        sites = after and after.site, before and before.site
        yield Difference("printed", step + 0.5, "A printed line", gap, *sites, step=step)


def _finals(old: Record, new: Record, tolerance: Tolerance) -> Iterator[Difference]:
    for name, variable in new.variables.items():
        before, after = old.finals.get(name), new.finals.get(name)
        if before and after:
            gap = gap_between(before, after, tolerance)
        else:
            states = ["has a value" if value else "not initialised" for value in (before, after)]
            gap = Gap("", *states) if before or after else None
        if gap:
            site = (after and after.site) or variable.site
            subject = f"The final value of `{name}`"
            old_site = before.site if before else None
            yield Difference("final", math.inf, subject, gap, site, old_site, variable=name)
