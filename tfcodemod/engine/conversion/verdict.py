"""Which programs an attempt has converted: those that go together, with nothing to stop them."""

import dataclasses
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tfcodemod.analysis.project.unused import is_run_for_itself, unused_in
from tfcodemod.engine.conversion.attempt import Attempt, Programs
from tfcodemod.engine.dispatch import stop_at
from tfcodemod.engine.reading import Reading
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.target import CONVERSION


class Group(NamedTuple):
    """Programs that share a module which their conversion changes."""

    programs: list[str]
    modules: set[str]
    stops: list[Finding]
    unused: list[Finding]  # would-be stops, in code that none of them runs


def groups_of(
    reading: Reading, attempt: Attempt, programs: Programs, staying: Programs
) -> Iterator[Group]:
    """`staying` are the programs that are not converted, and must go on working."""
    changed = attempt.draft.contents.keys()
    needing = {path: name for name, modules in staying.items() for path in modules}
    stops: dict[str, list[Finding]] = {}
    for stop in _one_a_line(attempt.stops):
        stops.setdefault(stop.path, []).append(stop)
    bonds = [[name, *changed & modules] for name, modules in programs.items()]
    bonds += [[f.path, *f.fix.paths] for f in attempt.applied if f.fix and len(f.fix.paths) > 1]
    for joined in _joined(bonds):
        names = sorted(joined & programs.keys())
        modules = {path for name in names for path in programs[name]}
        own = [
            f for path in sorted(modules) for f in stops.get(path, ()) if f.program in ("", *names)
        ]
        idle = set(_in_unused_code(reading, names, modules, own))
        found = [stop for stop in own if stop not in idle]
        found += _held_by_others(reading, names, programs, found)
        if not found and (shared := min(modules & changed & needing.keys(), default="")):
            found = [
                _held(reading, name, f"`{needing[shared]}` needs `{shared}` as it is")
                for name in names
            ]
        # What a stop has left half done is unsound for that reason, so this comes last.
        found = found or [stop for stop in attempt.unsound if stop.path in modules]
        yield Group(names, modules, found, [_as_unused(stop) for stop in own if stop in idle])


def _one_a_line(stops: Iterable[Finding]) -> Iterable[Finding]:
    """The earliest stage knows best why."""
    first: dict[tuple[str, int, str], Finding] = {}
    for stop in stops:
        first.setdefault((stop.path, stop.place.line, stop.program), stop)
    return first.values()


def _joined(bonds: Iterable[list[str]]) -> list[set[str]]:
    sets: dict[str, set[str]] = {}
    for bond in bonds:
        for path in bond:
            pair = sets.setdefault(bond[0], {bond[0]}), sets.setdefault(path, {path})
            small, large = sorted(pair, key=len)
            if small is not large:
                large |= small
                sets.update(dict.fromkeys(small, large))
    return list({id(each): each for _, each in sorted(sets.items())}.values())


def _in_unused_code(
    reading: Reading, names: Collection[str], modules: Collection[str], stops: list[Finding]
) -> Iterator[Finding]:
    if not stops or not all(is_run_for_itself(it, reading.module(it).tree.root) for it in names):
        return
    parsed = {path: reading.module(path) for path in modules}
    unused = unused_in({path: module.tree.root for path, module in parsed.items()}, names)
    spans = {path: list(map(parsed[path].span, found)) for path, found in unused.items()}
    for stop in stops:
        if stop.end and any(
            start <= stop.start and stop.end <= end for start, end in spans[stop.path]
        ):
            yield stop


def _as_unused(stop: Finding) -> Finding:
    message = f"no converted program runs this, and it was left half converted: {stop.message}"
    return dataclasses.replace(stop, message=message, rule=CONVERSION, lingers=True)


def _held_by_others(
    reading: Reading, names: Collection[str], programs: Programs, stops: list[Finding]
) -> list[Finding]:
    places = {(stop.path, stop.program) for stop in stops}
    stopped = [
        name
        for name in names
        if any((path, "") in places or (path, name) in places for path in programs[name])
    ]
    free = sorted({*names}.difference(stopped)) if stopped else []
    return [
        _held(reading, name, f"it shares modules with `{stopped[0]}`, which is stopped")
        for name in free
    ]


def _held(reading: Reading, name: str, why: str) -> Finding:
    message = f"{why}. `--program {name}` converts it all the same, and reports what then breaks"
    return stop_at(Document(reading.source(name)), CONVERSION, message)
