"""Version specifiers, and the table of what the current TensorFlow takes."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from ..tables import TABLES

_FAR_FUTURE = "9999"
_BETWEEN_CLAUSES = re.compile(r",|(?<=[\w*]) +(?=[=<>!~^])")
TENSORFLOW = {"tensorflow", "tensorflow-cpu"}
NIGHTLY = {"tf-nightly", "tf-nightly-cpu"}


@cache
def table() -> Any:
    return json.loads((TABLES / "packages.json").read_bytes())


def is_tensorflow(name: str) -> bool:
    return name in TENSORFLOW or name in table()["same_as_tensorflow"]


def is_framework(name: str) -> bool:
    return is_tensorflow(name) or name in (*NIGHTLY, "keras", "keras-gpu", "tf-keras")


def is_obsolete(name: str) -> bool:
    return name in table()["in_python"] or name in table()["replaced_parts"]


def is_renamed(name: str) -> bool:
    return name == "keras" or name in table()["renamed"] or name in table()["same_as_tensorflow"]


def reaches(versions: SpecifierSet, floor: str) -> bool:
    """Whether `versions` allows `floor` or anything later."""
    candidates = [floor, _FAR_FUTURE, *(f"{named}" for named in named_in(versions))]
    allowed = versions.filter(map(Version, candidates), prereleases=True)
    return any(version >= Version(floor) for version in allowed)


def is_held(versions: SpecifierSet) -> bool:
    """Whether it has an upper bound."""
    return not reaches(versions, _FAR_FUTURE)


def allows_python(versions: SpecifierSet, minor: str) -> bool:
    named = (str(it) for it in named_in(versions) if f"{it}.".startswith(f"{minor}."))
    return any(versions.contains(it, prereleases=True) for it in (minor, f"{minor}.99", *named))


def lower_bound(versions: SpecifierSet) -> Version | None:
    lower = (clause for clause in versions if clause.operator not in ("<", "<=", "!="))
    return max(named_in(SpecifierSet(",".join(map(str, lower)))), default=None)


def upper_bounds(versions: SpecifierSet) -> list[str]:
    """Clauses with the same upper bounds, and no lower one."""
    bounds = []
    for clause in sorted(versions, key=str):
        parts = clause.version.split(".")
        if clause.operator in ("<", "<="):
            bounds.append(str(clause))
        elif clause.operator == "~=" or (clause.operator == "==" and parts[-1] == "*"):
            bounds.append(f"<{'.'.join([*parts[:-2], str(int(parts[-2]) + 1)])}")
        elif clause.operator == "==":
            bounds.append(f"<={clause.version.partition('+')[0]}")
    return bounds


def lenient_specifier(written: str) -> SpecifierSet | None:
    """Versions as Poetry, Pipenv or conda write them. Alternatives give the span of them all."""
    try:
        choices = [
            SpecifierSet(",".join(map(_standard, _BETWEEN_CLAUSES.split(choice.strip()))))
            for choice in re.split(r"\|+", written)
        ]
        if not choices[1:]:
            return choices[0]
        choices.sort(key=lambda choice: lower_bound(choice) or Version("0"))
        lowest = lower_bound(choices[0])
        upper = upper_bounds(choices[-1]) if all(map(is_held, choices)) else []
        return SpecifierSet(",".join([f">={lowest}"] * bool(lowest) + upper))
    except (InvalidSpecifier, ValueError):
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


def named_in(versions: SpecifierSet) -> Iterator[Version]:
    for clause in versions:
        try:
            yield Version(clause.version.removesuffix(".*"))
        except InvalidVersion:
            continue
