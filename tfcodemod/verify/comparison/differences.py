"""Finds the first place where two records part."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from tfcodemod.verify.comparison.printed import MAX_LINE_LENGTH, same_line
from tfcodemod.verify.comparison.tolerance import Gap, Tolerance, gap_between
from tfcodemod.verify.record import File, Line, Record, Site, Step, Value, Variable

NOTHING = "(nothing)"
_DIGITS = re.compile(r"_\d+|:\d+$")


@dataclass(frozen=True)
class Difference:
    """`order` sorts by time.

    `kind` is crash, failure, variable, result, printed, logged, final, file or status.
    """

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
    firsts = filter(None, (next(search, None) for search in _searches(old, new, tolerance)))
    return min(firsts, key=lambda difference: difference.order, default=None)


def count_differences(old: Record, new: Record, tolerance: Tolerance) -> int:
    return sum(1 for search in _searches(old, new, tolerance) for _ in search)


def _searches(old: Record, new: Record, tolerance: Tolerance) -> list[Iterator[Difference]]:
    whole = not (old.timed_out or new.timed_out)
    searches = [_crash(new), _shuffles(old, new), _steps(old, new, tolerance, whole)]
    searches += [_lines(kind, old, new, tolerance, whole) for kind in ("printed", "logged")]
    if whole:
        searches += [_failures(old, new), _variables(old, new), _finals(old, new, tolerance)]
        searches += [_files(old, new, tolerance), _status(old, new)]
    return searches


def _crash(new: Record) -> Iterator[Difference]:
    if new.crash:
        gap = Gap("", "no error", new.crash.message.strip())
        site = new.crash.frames[-1] if new.crash.frames else None
        yield Difference("crash", -3, "The program crashes", gap, site, frames=new.crash.frames)


def _failures(old: Record, new: Record) -> Iterator[Difference]:
    """Counted by the lines that fail, since how many workers meet a fault may be a race."""
    for where in sorted({*old.failures, *new.failures}) if old.has_all_output else ():
        before, after = (
            list({tuple(each.frames[-1:]): each for each in side.failures.get(where, [])}.values())
            for side in (old, new)
        )
        if len(before) != len(after):
            known = {each.message for each in before} & {each.message for each in after}
            more = max(before, after, key=len)
            failure = next((each for each in more if each.message not in known), more[0])
            site, message = next(reversed(failure.frames), None), failure.message.strip()
            subject = f"A {where} fails on one side only"
            if more is after:
                gap = Gap("", "no error", message)
                yield Difference("failure", -2.5, subject, gap, site, frames=failure.frames)
            else:
                yield Difference("failure", -2.5, subject, Gap("", message, "no error"), None, site)


def _shuffles(old: Record, new: Record) -> Iterator[Difference]:
    if len(old.shuffles) == len(new.shuffles):
        for before, after in zip(old.shuffles, new.shuffles, strict=True):
            if before.text != after.text:
                subject, gap = "The order in which `fit` takes its data", _gap(before, after)
                yield Difference("result", before.step, subject, gap, after.site, before.site)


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


def _lines(
    kind: str, old: Record, new: Record, tolerance: Tolerance, whole: bool
) -> Iterator[Difference]:
    texts = (old.lines, new.lines) if kind == "printed" else (old.logged, new.logged)
    for _, before, after in _unlike_lines(*texts, old, new, tolerance, whole):
        step = next(line.step for line in (before, after) if line)
        sites = after.site if after else None, before.site if before else None
        yield Difference(kind, step + 0.5, f"A {kind} line", _gap(before, after), *sites, step=step)


def _unlike_lines(
    olds: list[Line], news: list[Line], old: Record, new: Record, tolerance: Tolerance, whole: bool
) -> Iterator[tuple[int, Line | None, Line | None]]:
    for number, (before, after) in enumerate(zip_longest(olds, news), 1):
        if not (before and after):
            if not whole:
                return
        elif same_line(before, after, old, new, tolerance):
            continue
        yield number, before, after


def _gap(old: Line | None, new: Line | None, part: str = "") -> Gap:
    return Gap(part, *(line.text[:MAX_LINE_LENGTH] if line else NOTHING for line in (old, new)))


def _files(old: Record, new: Record, tolerance: Tolerance) -> Iterator[Difference]:
    for name, file in (new.files | old.files).items():
        for gap in _file_gaps(old.files.get(name), new.files.get(name), old, new, tolerance):
            yield Difference("file", math.inf, f"The file {file.path}", gap, None)


def _file_gaps(
    before: File | None, after: File | None, old: Record, new: Record, tolerance: Tolerance
) -> Iterator[Gap]:
    if not (before and after):
        yield Gap("", *("written" if file else "not written" for file in (before, after)))
    elif not same_line(before.name[0], after.name[0], old, new, tolerance):
        yield Gap("its name", before.path, after.path)
    elif before.lines is not None and after.lines is not None:
        texts = [before.lines, after.lines]
        if old.stopped and len(before.lines) != len(after.lines):
            # The rest was in a buffer, whose size depends on the version of Python.
            texts = [lines[: max(0, min(map(len, texts)) - 1)] for lines in texts]
        for number, *lines in _unlike_lines(texts[0], texts[1], old, new, tolerance, whole=True):
            yield _gap(lines[0], lines[1], f"line {number}")
    elif before.values is not None and after.values is not None:
        yield from _array_gaps(before.values, after.values, before.form, tolerance)


def _array_gaps(
    old: list[Value], new: list[Value], form: str, tolerance: Tolerance
) -> Iterator[Gap]:
    labels = [[value.label for value in values] for values in (old, new)]
    if labels[0] == labels[1]:
        for before, after in zip(old, new, strict=True):
            if form == "image":  # A pixel may round to the next of its 255 levels.
                brightest = before.figures.get("maximum") or max(before.sample, default=0)
                tolerance = tolerance._replace(atol=min(1.0, brightest / 128))
            if gap := gap_between(before, after, tolerance):
                yield gap._replace(part=" ".join(filter(None, [before.label, gap.part])))
    elif form == "hdf5" and len(old) == len(new):
        # Keras names a layer's arrays by a count that starts elsewhere in each version.
        waiting = defaultdict(list)
        for value in new:
            waiting[_DIGITS.sub("", value.label)].append(value)
        for before in old:
            others = waiting[_DIGITS.sub("", before.label)]
            if same := next((v for v in others if not gap_between(before, v, tolerance)), None):
                others.remove(same)
            else:
                yield Gap(before.label, "an array", "no array with its values")
    else:
        alone = (sorted({*own} - {*other}) for own, other in (labels, labels[::-1]))
        yield Gap("the arrays of one side only", *(", ".join(x[:5]) or NOTHING for x in alone))


def after_updates(count: int) -> str:
    return f"after update {count:,}" if count else "at the start"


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
            if new.updates is not None:
                subject = f"The value of `{name}` {after_updates(new.updates)}"
            old_site = before.site if before else None
            yield Difference("final", math.inf, subject, gap, site, old_site, variable=name)
