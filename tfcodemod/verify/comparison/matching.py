"""Tells which old variable each new one stands for, where the shape of the code has changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from tfcodemod.verify.record import Record, Variable

# The old name of each new variable that has one.
Names = dict[str, str]
# For each shape, the turn among the old variables of that shape that each new one takes.
Turns = dict[str, list[int]]

_REPEAT = re.compile(r" \(number \d+ of that name\)$")
_Keys = Callable[[str, Variable], list[Hashable]]


def matchings(old: Record, new: Record) -> list[Names]:
    """The likeliest first. Names that a library numbers can mislead, and so can an order."""
    by_order = [(_role, _role), (_layout, _layout)]
    found: list[Names] = []
    for tiers in ([(_name, _endings), *by_order], by_order, by_order[1:]):
        names: Names = {}
        for tier in tiers:
            names |= _matched(old, new, names, *tier)
        found += [names] * (names not in found)
    return found


def turn_tables(old: Record, new: Record) -> list[Turns]:
    """For each matching that differs in its draws, what gives the new side the old weights."""
    turns = {name: turn for name, _, turn in _in_turn(old)}
    found: dict[Hashable, Turns] = {}
    for names in matchings(old, new):
        table = defaultdict(list)
        drawn = []
        for name, variable, turn in _in_turn(new):
            taken = turns[names[name]] if name in names else len(turns) + turn
            table[_shape(variable)].append(taken)
            drawn += [taken] * variable.drawn
        found.setdefault(tuple(drawn), dict(table))
    return list(found.values())


def _in_turn(record: Record) -> Iterator[tuple[str, Variable, int]]:
    counts = Counter[str]()
    for name, variable in _weights(record):
        yield name, variable, counts[_shape(variable)]
        counts[_shape(variable)] += 1


def _weights(record: Record) -> list[tuple[str, Variable]]:
    """An optimizer's state has no common layout."""
    return [item for item in record.variables.items() if not item[1].slot]


def _matched(old: Record, new: Record, known: Names, old_keys: _Keys, new_keys: _Keys) -> Names:
    """Pairs those that are left and share a key, in their order of creation."""
    taken = set(known.values())
    waiting = defaultdict(list)
    for name, variable in reversed(_weights(old)):
        if name not in taken:
            waiting[old_keys(name, variable)[0]].append(name)
    names = {}
    for name, variable in _weights(new):
        queues = (waiting[key] for key in new_keys(name, variable))
        if name not in known and (queue := next(filter(None, queues), None)):
            names[name] = queue.pop()
    return names


def _shape(variable: Variable) -> str:
    return str(variable.shape or [])


def _layout(name: str, variable: Variable) -> list[Hashable]:
    return [(_shape(variable), variable.dtype)]


def _role(name: str, variable: Variable) -> list[Hashable]:
    return [(*_layout(name, variable), variable.trainable, variable.drawn)]


def _name(name: str, variable: Variable) -> list[Hashable]:
    return [(*_layout(name, variable), _REPEAT.sub("", name))]


def _endings(name: str, variable: Variable) -> list[Hashable]:
    """Keras 3 puts the names of the models around a layer before its own."""
    parts = name.split("/")
    return [_name("/".join(parts[at:]), variable)[0] for at in range(len(parts))]
