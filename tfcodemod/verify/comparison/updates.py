"""Lines up two runs by the values that their variables pass through, which needs no calls."""

from collections.abc import Iterator
from typing import NamedTuple

from tfcodemod.verify.comparison.tolerance import Gap, Tolerance, gap_between
from tfcodemod.verify.record import Record, Value

_EARLY_UPDATES = 40


class State(NamedTuple):
    """All variables after so many updates. An update is any change between two looks at them."""

    updates: int
    values: dict[str, Value]


Pair = tuple[State, State]


def last_in_common(old: Record, new: Record, tolerance: Tolerance) -> Pair | None:
    """For runs that were stopped: where the one that is behind ended, or else where they part."""
    olds, news = _states(old, new)
    if not olds[0].values:
        return None
    # One side may do in two calls what the other does in one, and be stopped between them.
    for back in (1, 2):
        pairs = [(before, news[-back]) for before in olds[::-1] if back == 1 or len(news) > 2]
        pairs += [(olds[-back], after) for after in news[::-1] if back == 1 or len(olds) > 2]
        pairs.sort(key=lambda pair: abs(pair[0].updates - pair[1].updates))
        for pair in pairs:
            if pair[0].updates and pair[1].updates and _is_same(pair, tolerance):
                return pair
    return _parting(olds, news, tolerance) or (olds[0], news[0])


def first_parting(old: Record, new: Record, tolerance: Tolerance) -> Pair | None:
    return _parting(*_states(old, new), tolerance)


def has_trained(record: Record) -> bool:
    return len(_states(record, record)[0]) > 1


def gaps(pair: Pair, tolerance: Tolerance) -> Iterator[tuple[str, Gap]]:
    for name, value in pair[0].values.items():
        if gap := gap_between(value, pair[1].values[name], tolerance):
            yield name, gap


def _parting(olds: list[State], news: list[State], tolerance: Tolerance) -> Pair | None:
    """The states that follow the last that both sides pass through."""
    before = after = 0
    for state in news[:_EARLY_UPDATES]:
        alike = (it for it in olds[before:_EARLY_UPDATES] if _is_same((it, state), tolerance))
        if same := next(alike, None):
            before, after = same.updates + 1, state.updates + 1
    return (olds[before], news[after]) if before < len(olds) and after < len(news) else None


def _is_same(pair: Pair, tolerance: Tolerance) -> bool:
    return not any(gaps(pair, tolerance))


def _states(old: Record, new: Record) -> tuple[list[State], list[State]]:
    olds, news = _starts(old), _starts(new)
    names = [name for name in olds if name in news]
    return list(_passed(old, olds, names)), list(_passed(new, news, names))


def _starts(record: Record) -> dict[str, Value]:
    """A layer may be built late, and counts as having had its first value from the start."""
    starts = dict(record.initials) if record.history else {}
    for changes in record.history:
        starts |= {name: value for name, value in changes.items() if name not in starts}
    return starts


def _passed(record: Record, starts: dict[str, Value], names: list[str]) -> Iterator[State]:
    def with_slack(value: Value, name: str) -> Value:
        return value._replace(slack=record.finals.get(name, value).slack)

    state = State(0, {name: starts[name] for name in names})
    yield state
    for changes in record.history:
        changed = {
            name: with_slack(value, name)
            for name, value in changes.items()
            if (last := state.values.get(name))
            and (last.sample, last.figures) != (value.sample, value.figures)
        }
        if changed:
            state = State(state.updates + 1, state.values | changed)
            yield state
