"""Reads the tables of TensorFlow's names. Names are canonical, and start with `tensorflow`."""

import json
from functools import cache
from typing import Any, Literal

from tfcodemod.names.dotted import (
    SUPPORT_PACKAGE,
    V1,
    is_under,
    last_part,
    longest_prefix,
    prefixes,
)

from ..tables import TABLES

Api = Literal["compat.v1", "current"]
TABLE_VERSION = 1
PRIVATE_PACKAGES = frozenset({"compiler", "core", "python", "tools"})


@cache
def table(kind: Literal["public", "private", "changes"]) -> Any:
    found = json.loads((TABLES / f"tensorflow_{kind}.json").read_bytes())
    if found["version"] != TABLE_VERSION:
        raise ValueError(f"tensorflow_{kind}.json has version {found['version']}")
    return found


@cache
def changes(section: str) -> dict[str, Any]:
    """A section of the table of what was renamed or takes other arguments."""
    return {f"tensorflow.{name}": row for name, row in table("changes")[section].items()}


def changed_calls(*sections: str) -> set[str]:
    return {name for section in sections for name in changes(section)}


@cache
def renames() -> dict[str, str]:
    """Each old name, with a name of `compat.v1`, of a private module or of a support module."""
    return {
        old: new
        if is_under(new, SUPPORT_PACKAGE)
        else f"{'tensorflow' if is_private(f'tensorflow.{new}') else V1}.{new}"
        for old, new in changes("renamed").items()
    }


def parent_of(name: str) -> str:
    return name.rpartition(".")[0]


def is_private(name: str) -> bool:
    return name.partition(".")[2].partition(".")[0] in PRIVATE_PACKAGES


def is_public_module(name: str) -> bool:
    return name in table("public")["compat.v1"]


def is_attribute_only(module: str) -> bool:
    """Whether importing this module of `compat.v1` fails, or gives other things than it holds."""
    return module in table("public")["attribute_only"]


@cache
def is_same_in_both(name: str) -> bool:
    """Whether plain `tensorflow` has the very thing that `compat.v1` has under this name."""
    is_listed = last_part(name) in _members("current", parent_of(name))
    return is_listed and not is_public_module(name) and name not in table("public")["different"]


@cache
def missing_part(name: str, api: Api) -> str | None:
    """The shortest start of a public name that an API lacks. Classes are not looked into."""
    for prefix in reversed([*prefixes(name)][:-1]):
        if parent_of(prefix) not in table("public")[api] or last_part(prefix).startswith("_"):
            return None
        if last_part(prefix) not in _members(api, parent_of(prefix)):
            return prefix
    return None


@cache
def _members(api: Api, module: str) -> frozenset[str]:
    return frozenset(table("public")[api].get(module, "").split())


def missing_private_part(name: str) -> str | None:
    members, modules = table("private")["members"], _private_modules()
    for prefix in reversed([*prefixes(name)][:-2]):
        if prefix in modules:
            continue
        listed = members.get(parent_of(prefix))
        is_gone = listed is not None and last_part(prefix) not in listed.split()
        return prefix if is_gone and not last_part(prefix).startswith("__") else None
    return None


def private_member(name: str) -> str | None:
    """The start of `name` that is a member of a private module, and no module itself."""
    module = longest_prefix(name, _private_modules())
    return next((prefix for prefix in prefixes(name) if parent_of(prefix) == module), None)


@cache
def _private_modules() -> frozenset[str]:
    return frozenset([*table("private")["members"], *table("private")["other_modules"]])


def private_successor(name: str, section: Literal["moved", "changed", "public"]) -> str | None:
    for module, items in table("private")[section].get(parent_of(name), {}).items():
        for item in items.split():
            if item.partition("=")[0] == last_part(name):
                return f"{module}.{item.rpartition('=')[2]}"
    return None
