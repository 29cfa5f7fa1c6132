"""Decides what becomes of each pin, so that it installs beside the current TensorFlow."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from ._lists.pin import Pin, PinList, Pythons
from ._versions import (
    NIGHTLY,
    TENSORFLOW,
    allows_python,
    is_framework,
    is_held,
    is_tensorflow,
    named_in,
    reaches,
    table,
    upper_bounds,
)

_TOO_OLD = "is too old for the current TensorFlow, NumPy and Python"
_ON_CUDA = re.compile("torch|cupy|jax|numba|mxnet|faiss|pycuda")
_OLDER_PYTHONS = ("2.7", *(f"3.{minor}" for minor in range(20)))


class Change(NamedTuple):
    """The new name and specifier of a pin. Without a name, it goes."""

    pin: Pin
    name: str
    versions: str
    reason: str
    for_any_python: bool = False
    for_any_platform: bool = False
    in_extras: str = ""  # the name that Poetry's extras get in place of one that goes


def changes_to(pins: PinList, limits: Mapping[str, SpecifierSet]) -> list[Change]:
    """`limits` are what migrated code needs of some packages, by name."""
    floors = table()["floors"] | ({} if keeps_numpy_1(pins) else table()["floors_with_numpy_2"])
    has_other_cuda = any(_ON_CUDA.search(pin.name) for pin in pins.pins)
    by_new_name: dict[str, list[Change]] = {}
    for pin in pins.pins:
        change = _change_to(pin, floors, has_other_cuda) or Change(
            pin, pin.written_name, as_written(pin), ""
        )
        name = canonicalize_name(change.name)
        if limit := limits.get("tensorflow" if is_tensorflow(name) else name):
            change = _limited(change, limit)
        by_new_name.setdefault(name, []).append(change)
    changes = [change for change in by_new_name.pop("", ()) if change.pin.can_apply]
    for key, alike in by_new_name.items():
        changes += _under_one_key(key, alike) if pins.keys and alike[1:] else _by_marker(alike)
    return [change for change in changes if change.reason]


def keeps_numpy_1(pins: PinList) -> bool:
    numpys = (pin.versions for pin in pins.pins if pin.name == "numpy" and pin.can_apply)
    numpy = next(numpys, SpecifierSet())
    return reaches(numpy, table()["floors"]["numpy"]) and not reaches(numpy, "2")


def python_change(pin: Pin, oldest: str = "", *, has_numpy_1: bool = False) -> Change | None:
    """Narrows a file's Python to those that TensorFlow has wheels for, from `oldest` on."""
    newest = Version(table()["last_python_of_numpy_1"] if has_numpy_1 else table()["pythons"][-1])
    usable = [it for it in table()["pythons"] if Version(oldest or "0") <= Version(it) <= newest]
    too_new = f"3.{newest.minor + 1}"
    allowed = [minor for minor in usable if allows_python(pin.versions, minor)]
    reason = f"does not keep to Python {usable[0]} to {usable[-1]}, which the new packages support"
    if pin.pythons is Pythons.CHOSEN:
        if allowed and not reaches(pin.versions, too_new):
            return None
        # The oldest that suits every target has wheels for the most old releases.
        suiting = (it for it in allowed if Version(it) >= Version(table()["python_of_keras"]))
        return Change(pin, "python", f"=={next(suiting, table()['python_of_keras'])}.*", reason)
    older = _OLDER_PYTHONS[: _OLDER_PYTHONS.index(usable[0])]
    allows_older = any(allows_python(pin.versions, minor) for minor in older)
    needs_cap = has_numpy_1 and reaches(pin.versions, too_new)
    if not (allows_older or needs_cap) or (allowed and pin.pythons is Pythons.ALLOWED):
        return None
    upper = upper_bounds(pin.versions) if allowed else []
    upper = [f"<{too_new}"] if has_numpy_1 and (needs_cap or not allowed) else upper
    if pin.pythons is Pythons.LOCKED_BY_POETRY and not upper and (not allowed or not pin.versions):
        upper = ["<4"]  # Many packages have this bound.
    return Change(pin, "python", ",".join([f">={(allowed or usable)[0]}", *upper]), reason)


def as_written(pin: Pin) -> str:
    return ",".join(sorted(map(str, pin.versions), key=lambda clause: (clause[0] != ">", clause)))


def _change_to(pin: Pin, floors: Mapping[str, str], has_other_cuda: bool) -> Change | None:
    name, versions, current = pin.name, pin.versions, table()["tensorflow"]
    if is_tensorflow(name):
        is_old = any(named < Version("2") for named in named_in(versions))
        if name not in TENSORFLOW:
            return Change(pin, "tensorflow", f">={current}", "is now part of `tensorflow`")
        if is_old or not reaches(versions, current):
            return Change(
                pin, pin.written_name, f">={current}", "is older than migrated code needs"
            )
        if pin.is_conda and pin.add_next:
            reason = "has to come from pip, like the packages that go with it"
            return Change(pin, pin.written_name, f">={current}", reason)
    elif name in NIGHTLY:
        if not reaches(versions, current):
            return Change(pin, "tensorflow", f">={current}", "is older than migrated code needs")
    elif name == "keras":
        if not versions or any(named < Version("3") for named in named_in(versions)):
            return Change(pin, "tf-keras", "", "now means Keras 3, and Keras 2 is `tf-keras`")
        if not reaches(versions, "3"):
            return Change(pin, "tf-keras", "", "cannot be installed beside TensorFlow")
        if not reaches(versions, floor := table()["keras_of_tensorflow"]):
            return Change(pin, pin.written_name, f">={floor}", _TOO_OLD)
    elif name in table()["renamed"]:
        return Change(pin, table()["renamed"][name], "", "has a new name")
    elif name in table()["in_python"]:
        return Change(pin, "", "", "is part of Python 3")
    elif pin.is_conda and name in table()["first_cuda"]:
        if not has_other_cuda and not reaches(versions, table()["first_cuda"][name]):
            reason = "is too old for TensorFlow, which gets its own as `tensorflow[and-cuda]`"
            return Change(pin, "", "", reason)
    elif name in table()["replaced_parts"]:
        if is_held(versions):
            return Change(pin, "", "", "came with an old TensorFlow, and overwrites the new one's")
    elif (floor := floors.get(name)) and not reaches(versions, floor):
        return Change(pin, pin.written_name, f">={floor}", _TOO_OLD)
    return None


def _limited(change: Change, limit: SpecifierSet) -> Change:
    versions = SpecifierSet(change.versions)
    caps = [clause.version for clause in limit if clause.operator == "<"]
    missing = {clause for clause in limit if clause not in set(versions)}
    if all(it.operator == "<" and not reaches(versions, it.version) for it in missing):
        return change
    is_exact = any(clause.operator == "==" for clause in limit)
    kept = [
        str(clause)
        for clause in versions
        if clause.operator in (">", ">=") and not is_exact
        if all(Version(clause.version) < Version(cap) for cap in caps)
    ]
    wanted = ",".join(dict.fromkeys([*kept, *sorted(map(str, limit), reverse=True)]))
    return change._replace(versions=wanted, reason=change.reason or "has new limits")


def _under_one_key(name: str, alike: Sequence[Change]) -> Iterator[Change]:
    """A table of TOML takes a name once, so one pin stays, for all the conditions."""
    first, *others = sorted(alike, key=lambda it: (bool(it.pin.in_extras), it.pin.name != name))
    if first.pin.condition:
        reason = first.reason or "has to stand for the other builds too"
        first = first._replace(reason=reason, for_any_python=True, for_any_platform=True)
    yield first
    for change in others:
        yield _covered(change)._replace(in_extras=first.name if first.pin.in_extras else "")


def _by_marker(alike: Sequence[Change]) -> Iterator[Change]:
    """Of the pins of one package, some have to apply on each Python that it now runs on."""
    every = frozenset(table()["pythons"])
    covering: dict[str, frozenset[str]] = {}  # by what else their markers ask
    for change in alike:
        if (condition := change.pin.condition) and not change.pin.is_choice:
            covering[condition.rest] = covering.get(condition.rest, frozenset()) | condition.pythons
    is_listed = any(_is_plain(it.pin) and it.name == it.pin.written_name for it in alike)
    is_everywhere = any(_is_plain(change.pin) for change in alike)
    for change in sorted(alike, key=lambda it: not it.pin.can_apply):
        pin, condition = change.pin, change.pin.condition
        if condition is None:
            is_renamed = _is_plain(pin) and change.name != pin.written_name
            yield _covered(change) if is_renamed and is_listed else change
            is_listed |= is_renamed
        elif is_everywhere or every <= covering.get(condition.rest, every) | covering.get(
            "", set()
        ):
            if pin.can_apply:
                yield change
            elif is_framework(pin.name):
                yield change._replace(name="", reason="is for a Python that is no longer supported")
        elif change.reason or is_framework(pin.name):
            covering[condition.rest] = every
            reason = change.reason or "is left out on the Pythons that TensorFlow supports"
            yield change._replace(reason=reason, for_any_python=True)


def _is_plain(pin: Pin) -> bool:
    return pin.condition is None and not pin.is_choice


def _covered(change: Change) -> Change:
    return change._replace(name="", reason=f"is covered by `{change.name}`")
