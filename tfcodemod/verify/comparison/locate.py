"""Follows a difference back to the line where it starts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

from tfcodemod.verify.comparison.differences import NOTHING, after_updates
from tfcodemod.verify.comparison.tolerance import Gap, Tolerance, gap_between
from tfcodemod.verify.comparison.updates import first_parting, gaps
from tfcodemod.verify.record import Record, Site, Value

_SAME_LINE = 0.6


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


def traced_origin(old: Record, new: Record, tolerance: Tolerance, until: float) -> Origin | None:
    """The first variable, array or tensor to part in two traced runs, up to the step `until`."""
    for step in sorted({*new.assigned, *(trace.step for trace in new.traces)}):
        if step - 1 >= until:
            break
        traces = ([trace for trace in side.traces if trace.step == step] for side in (old, new))
        pairs = list(zip(*traces, strict=False))
        for before, after in pairs:
            for name, gap in _changed(before.variables, after.variables, tolerance):
                return variable_origin(name, gap, old, new, tolerance)
        arrays = old.assigned.get(step, []), new.assigned.get(step, [])
        origins = chain(
            _partings(*arrays, _is_same_name, tolerance),
            *(_partings(a.values, b.values, _is_same_place, tolerance) for a, b in pairs),
        )
        if origin := next(origins, None):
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


def update_origin(old: Record, new: Record, tolerance: Tolerance) -> Origin | None:
    """The first variable to leave the old path, in records that have the same names."""
    pair = first_parting(old, new, tolerance)
    for name, gap in gaps(pair, tolerance) if pair else ():
        assert pair
        sites = [
            (state.updates and state.values[name].site) or side.variables[name].site
            for side, state in zip((old, new), pair, strict=True)
        ]
        if sites[1]:
            return Origin(f"`{name}` {after_updates(pair[1].updates)}", gap, sites[1], sites[0])
    return None


def _changed(old: list[Value], new: list[Value], tolerance: Tolerance) -> Iterator[tuple[str, Gap]]:
    before = {value.label: value for value in old}
    for value in new:
        if value.label in before and (gap := gap_between(before[value.label], value, tolerance)):
            yield value.label, gap


def _partings(
    old: list[Value],
    new: list[Value],
    correspond: Callable[[Value, Value], bool],
    tolerance: Tolerance,
) -> Iterator[Origin]:
    """Lines and op names move in a migration, so tensors are matched by their values.

    A new one that the old side never computed may be harmless plumbing. It counts when the old
    side has a corresponding one that the new side never computed. So does a gradient that
    takes a new path, where no tensor before it differs and another gradient does.
    """
    lost = list(_unmatched(old, new, tolerance))
    for after in _unmatched(new, old, tolerance):
        if after.site is None:
            continue
        if candidates := [before for before in lost if correspond(before, after)]:
            before = max(candidates, key=lambda candidate: _likeness(candidate, after))
            if gap := gap_between(before, after, tolerance):
                yield Origin(after.label, gap, after.site, before.site)
        elif lost and _is_gradient(after) and _is_gradient(lost[0]):
            yield Origin(after.label, Gap("", NOTHING, "a gradient flows here"), after.site, None)


def _is_same_name(old: Value, new: Value) -> bool:
    if not (old.site and new.site):
        return False
    return old.label == new.label and _function(old.site) == _function(new.site)


def _is_same_place(old: Value, new: Value) -> bool:
    if not (old.site and new.site and old.site.path == new.site.path):
        return False
    if _is_gradient(old) != _is_gradient(new):
        return False
    return old.shape == new.shape or _likeness(old, new) > _SAME_LINE


def _is_gradient(value: Value) -> bool:
    return value.label.startswith("The gradient ")


def _likeness(old: Value, new: Value) -> float:
    """How alike the two lines read, from 0 to 1."""
    before, after = (value.site.code if value.site else "" for value in (old, new))
    return SequenceMatcher(a=before, b=after).ratio()


def _unmatched(values: list[Value], others: list[Value], tolerance: Tolerance) -> Iterator[Value]:
    by_shape = defaultdict(list)
    for other in others:
        by_shape[other.shape].append(other)
    for value in values:
        if all(gap_between(value, other, tolerance) for other in by_shape[value.shape]):
            yield value


def _function(site: Site) -> tuple[str, str]:
    return site.path, site.function
