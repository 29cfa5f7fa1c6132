"""Follows a difference back to the line where it starts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tfcodemod.verify.compare import NOTHING
from tfcodemod.verify.record import Record, Site, Trace, Value
from tfcodemod.verify.tolerance import Gap, Tolerance, gap_between


class Origin(NamedTuple):
    subject: str
    gap: Gap
    site: Site
    old_site: Site | None


def lost_write(old: Record, new: Record) -> Origin | None:
    known = Counter(map(_function, old.lost_writes))
    for site in new.lost_writes:
        known[_function(site)] -= 1
        if known[_function(site)] < 0:
            gap = Gap("", "the write runs", "its result is dropped, so it never runs")
            return Origin("A TensorArray write", gap, site, None)
    return None


def traced_origin(old: Record, new: Record, tolerance: Tolerance) -> Origin | None:
    """The first variable or tensor to part in two traced runs."""
    old_traces: dict[int, list[Trace]] = defaultdict(list)
    for trace in old.traces:
        old_traces[trace.step].append(trace)
    for after in new.traces:
        if old_traces[after.step]:
            before = old_traces[after.step].pop(0)
            for name, gap in _changed(before.variables, after.variables, tolerance):
                return variable_origin(name, gap, old, new, tolerance)
            if origin := _tensor_origin(before, after, tolerance):
                return origin
    return None


def variable_origin(
    name: str, gap: Gap, old: Record, new: Record, tolerance: Tolerance
) -> Origin | None:
    """The line that made the variable if it starts out wrong, else the line that updates it."""
    made = [side.variables[name].site if name in side.variables else None for side in (new, old)]
    first = name in old.initials and name in new.initials
    if first and (start := gap_between(old.initials[name], new.initials[name], tolerance)):
        return made[0] and Origin(f"The initial value of `{name}`", start, made[0], made[1])
    updated = [side.finals[name].site if name in side.finals else None for side in (new, old)]
    site = updated[0] or made[0]
    return site and Origin(f"The updates of `{name}`", gap, site, updated[1] or made[1])


def _changed(old: list[Value], new: list[Value], tolerance: Tolerance) -> Iterator[tuple[str, Gap]]:
    before = {value.label: value for value in old}
    for value in new:
        if value.label in before and (gap := gap_between(before[value.label], value, tolerance)):
            yield value.label, gap


def _tensor_origin(old: Trace, new: Trace, tolerance: Tolerance) -> Origin | None:
    """Lines and op names move in a migration, so tensors are matched by their values.

    A new tensor that the old side never computed may be harmless plumbing. It is taken for the
    origin when the same function of the old side has one that the new side never computed.
    """
    lost = list(_unmatched(old.values, new.values, tolerance))
    gained = list(_unmatched(new.values, old.values, tolerance))
    for same_shape in (True, False):
        for after in gained:
            for before in lost:
                if after.site and before.site and _function(after.site) == _function(before.site):
                    if same_shape and before.shape != after.shape:
                        continue
                    gap = gap_between(before, after, tolerance) or Gap("", NOTHING, NOTHING)
                    subject = f"`{after.label}` in step {new.step}"
                    return Origin(subject, gap, after.site, before.site)
    return None


def _unmatched(values: list[Value], others: list[Value], tolerance: Tolerance) -> Iterator[Value]:
    by_shape = defaultdict(list)
    for other in others:
        by_shape[other.shape].append(other)
    for value in values:
        if all(gap_between(value, other, tolerance) for other in by_shape[value.shape]):
            yield value


def _function(site: Site) -> tuple[str, str]:
    return site.path, site.function
