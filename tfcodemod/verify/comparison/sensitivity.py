"""Learns from a nudged run of the old code how far rounding alone moves each number.

Training can amplify rounding without bound: Adam takes whole steps on a gradient that is all noise.
No one tolerance suits both such a number and the others.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from tfcodemod.verify.comparison.printed import is_number
from tfcodemod.verify.comparison.varying import counterparts
from tfcodemod.verify.record import File, Line, Record, Slack, Value

# How much further than the nudged run the new code may stray. Each is only one sample.
MARGIN = 4
_UNBOUNDED = Slack(math.inf, math.inf)
_OVER_ALL = ("mean", "root mean square", "weighted sum")


def widened(old: Record, nudged: Record) -> Record:
    """`old`, with at least the slack for each number that `nudged` shows it to need."""
    # Runs that have parted can meet by chance, so a series keeps the slack that it once had.
    series: dict[Hashable, Slack] = defaultdict(Slack)
    steps = list(old.steps)
    for at, (step, other) in enumerate(zip(old.steps, nudged.steps, strict=False)):
        if len(step.values) == len(other.values):
            values = []
            for place, pair in enumerate(zip(step.values, other.values, strict=True)):
                key = step.site, step.call, place
                series[key] = series[key].joined(_widened(*pair).slack)
                values.append(pair[0]._replace(slack=series[key]))
            steps[at] = step._replace(values=values)
    return replace(
        old,
        steps=steps,
        finals={
            name: _stored(each, nudged.finals.get(name), old) for name, each in old.finals.items()
        },
        lines=list(_lines(old.lines, nudged.lines, old)),
        logged=list(_lines(old.logged, nudged.logged, old)),
        files={name: _file(each, nudged.files.get(name), old) for name, each in old.files.items()},
    )


def _stored(value: Value, other: Value | None, record: Record) -> Value:
    """An optimizer's state is the last few gradients, which one tipped unit can change at will.

    A fault in that state shows in the weights.
    """
    variable = record.variables.get(value.label)
    is_state = variable and variable.slot and value.shape
    return value._replace(slack=_UNBOUNDED) if is_state else _widened(value, other)


def _widened(value: Value, other: Value | None) -> Value:
    if other is None or (value.shape, value.type) != (other.shape, other.type):
        return value
    if value.type != "float":
        is_same = (value.sample, value.figures) == (other.sample, other.figures)
        return value if is_same else value._replace(slack=_UNBOUNDED)
    strays = [_distance(*pair) for pair in zip(value.sample, other.sample, strict=True)] or [0.0]
    shared = value.figures.keys() & other.figures.keys() & {*_OVER_ALL}
    typical = max(
        [math.hypot(*strays) / math.sqrt(len(strays))]
        + [_distance(value.figures[name], other.figures[name]) for name in shared]
    )
    # All that the figures show may lie in one element, which the sample need not hold.
    single = max(MARGIN * max(strays), typical * math.sqrt(math.prod(value.shape)))
    return value._replace(slack=value.slack.joined(Slack(single, MARGIN * typical)))


def _distance(one: float, other: float) -> float:
    return abs(one - other) if math.isfinite(one - other) else 0.0


def _lines(lines: list[Line], others: list[Line], record: Record) -> Iterator[Line]:
    series: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for line, (form, said, again) in zip(lines, counterparts(lines, others, record), strict=True):
        slack = series[form]
        for at, (one, other) in enumerate(zip(said, again, strict=True)):
            if one != other and is_number(one) and at not in line.varies:
                slack[at] = max(slack.get(at, 0), MARGIN * _distance(float(one), float(other)))
        places = {*slack, *line.slack}
        yield line._replace(slack={n: max(slack.get(n, 0), line.slack.get(n, 0)) for n in places})


def _file(file: File, other: File | None, record: Record) -> File:
    if other:
        file = file._replace(name=list(_lines(file.name, other.name, record)))
    if other and file.lines and other.lines:
        return file._replace(lines=list(_lines(file.lines, other.lines, record)))
    if other and file.values and other.values:
        others = {value.label: value for value in other.values}
        return file._replace(
            values=[_stored(it, others.get(it.label), record) for it in file.values]
        )
    return file
