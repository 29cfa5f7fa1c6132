"""Decides what becomes of a pin, so that it installs beside the current TensorFlow."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from ..tables import TABLES
from ._pin import Pin

_FAR_FUTURE = "9999"
_TENSORFLOW = {"tensorflow", "tensorflow-cpu"}
_NIGHTLY = {"tf-nightly", "tf-nightly-cpu"}


class Change(NamedTuple):
    """The new name and specifier of a pin. Without a name, it goes."""

    pin: Pin
    name: str
    versions: str
    reason: str


@cache
def table() -> Any:
    return json.loads((TABLES / "packages.json").read_bytes())


def is_tensorflow(name: str) -> bool:
    return name in _TENSORFLOW or name in table()["same_as_tensorflow"]


def is_framework(name: str) -> bool:
    return is_tensorflow(name) or name in (*_NIGHTLY, "keras", "keras-gpu", "tf-keras")


def reaches(versions: SpecifierSet, floor: str) -> bool:
    """Whether `versions` allows `floor` or anything later."""
    candidates = [floor, _FAR_FUTURE, *(f"{named}" for named in _named_in(versions))]
    allowed = versions.filter(map(Version, candidates), prereleases=True)
    return any(version >= Version(floor) for version in allowed)


def lenient_specifier(written: str) -> SpecifierSet | None:
    """Versions as Poetry, Pipenv or conda write them."""
    try:
        return SpecifierSet(",".join(map(_standard, written.split(","))))
    except InvalidSpecifier:
        return None


def _standard(constraint: str) -> str:
    constraint = constraint.strip()
    if short := re.fullmatch(r"([~^]) *((\d+)(?:\.(\d+))?.*)", constraint):
        keeps_minor = short[4] and (short[1] == "~" or short[3] == "0")
        limit = f"{short[3]}.{int(short[4]) + 1}" if keeps_minor else int(short[3]) + 1
        return f">={short[2]},<{limit}"
    if series := re.fullmatch(r"= *([\d.]*\d)[.*]*", constraint):  # conda's `=1.15` takes 1.15.x
        return f"=={series[1]}.*"
    return re.sub(r"^=? *(?=\d)", "==", constraint).removeprefix("*")


def _named_in(versions: SpecifierSet) -> Iterator[Version]:
    for clause in versions:
        try:
            yield Version(clause.version.removesuffix(".*"))
        except InvalidVersion:
            continue


def changes_to(pins: Sequence[Pin], limits: Mapping[str, SpecifierSet]) -> Iterator[Change]:
    """`limits` are what migrated code needs of some packages, by name."""
    numpy = next((pin.versions for pin in pins if pin.name == "numpy"), SpecifierSet())
    keeps_numpy_1 = reaches(numpy, table()["floors"]["numpy"]) and not reaches(numpy, "2")
    floors = table()["floors"] | ({} if keeps_numpy_1 else table()["floors_with_numpy_2"])
    listed = {pin.name for pin in pins if not pin.has_marker}
    for pin in pins:
        change = _change_to(pin, floors)
        limit = limits.get("tensorflow" if is_tensorflow(pin.name) else (change or pin).name)
        if limit and (change or not set(limit) <= set(pin.versions)):
            change = _limited(change or Change(pin, pin.written_name, "", "has new limits"), limit)
        if change and change.name not in ("", pin.written_name) and not pin.has_marker:
            if change.name in listed:
                change = change._replace(name="", reason=f"is covered by `{change.name}`")
            listed.add(change.name)
        if change:
            yield change


def _limited(change: Change, limit: SpecifierSet) -> Change:
    is_exact = any(clause.operator == "==" for clause in limit)
    kept = change.versions or ",".join(str(c) for c in change.pin.versions if ">" in c.operator)
    return change._replace(versions=str(limit) if is_exact or not kept else f"{kept},{limit}")


def _change_to(pin: Pin, floors: Mapping[str, str]) -> Change | None:
    name, versions = pin.name, pin.versions
    if is_tensorflow(name):
        floor = table()["tensorflow"]
        is_old = any(named < Version("2") for named in _named_in(versions))
        if name not in _TENSORFLOW:
            return Change(pin, "tensorflow", f">={floor}", "is now part of `tensorflow`")
        if is_old or not reaches(versions, floor):
            return Change(pin, pin.written_name, f">={floor}", "is older than migrated code needs")
    elif name in _NIGHTLY:
        if not reaches(versions, table()["tensorflow"]):
            floor = table()["tensorflow"]
            return Change(pin, "tensorflow", f">={floor}", "is older than migrated code needs")
    elif name == "keras":
        if not versions or any(named < Version("3") for named in _named_in(versions)):
            return Change(pin, "tf-keras", "", "now means Keras 3, and Keras 2 is `tf-keras`")
        if not reaches(versions, "3"):
            return Change(pin, "tf-keras", "", "cannot be installed beside TensorFlow")
    elif name in table()["renamed"]:
        return Change(pin, table()["renamed"][name], "", "has a new name")
    elif name in table()["in_python"]:
        return Change(pin, "", "", "is part of Python 3")
    elif floor := table()["python"] if name == "python" else floors.get(name):
        if not reaches(versions, floor):
            reason = "is too old for the current TensorFlow, NumPy and Python"
            return Change(pin, pin.written_name, f">={floor}", reason)
    return None
