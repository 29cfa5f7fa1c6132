"""What replaces each name of the removed libraries: the tables in `tables/contrib`, merged."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from tfcodemod.analysis.names import prefixes

from ._support_sources import (
    ANY_ARGUMENTS,
    Signature,
    is_support_module,
    public_names,
    signature_of,
)

TABLE_VERSION = 1
CORE = "tf"

_TABLES = Path(__file__).parent.parent / "tables" / "contrib"
# tensorflow.contrib.rnn.python.ops.rnn_cell held what tensorflow.contrib.rnn published.
_INNER_MODULE = re.compile(r"(tensorflow\.contrib\.\w+)\.python(\.\w+){0,2}")


@dataclass(frozen=True)
class Replacement:
    """`member` of `module`, which is CORE, a support module or a package. None has only advice."""

    module: str | None = None
    member: str = ""
    advice: str = ""
    packages: tuple[str, ...] = ()
    rename: Mapping[str, str] = field(default_factory=dict)
    refuse: Mapping[str, str] = field(default_factory=dict)

    @property
    def support_module(self) -> str | None:
        return self.module if self.module and is_support_module(self.module) else None

    @property
    def signature(self) -> Signature:
        module = self.support_module
        return signature_of(module, self.member) if module else ANY_ARGUMENTS


@dataclass
class Namespace:
    """An old module. `rows` are its entries in each table that has one."""

    name: str
    rows: list[dict[str, Any]] = field(default_factory=list)

    @property
    def advice(self) -> str:
        return " ".join(row["advice"] for row in self.rows if "advice" in row)

    @cached_property
    def members(self) -> dict[str, Replacement]:
        members: dict[str, Replacement] = {}
        for row in self.rows:
            for included in row.get("include", ()):
                members |= namespaces()[included].members
            entries: dict[str, Any] = {
                name: f"{module}:{name}"
                for module in row.get("support", ())
                for name in public_names(module)
            }
            for module, names in row.get("core", {}).items():
                entries |= {name: f"{module}.{name}" for name in names}
            for name, entry in (entries | row.get("names", {})).items():
                members[name] = _replacement(entry, row.get("packages", ()))
        return members


def _replacement(entry: str | dict[str, Any], packages: list[str]) -> Replacement:
    fields: dict[str, Any] = {"to": entry} if isinstance(entry, str) else entry
    if "to" not in fields:
        return Replacement(advice=fields["advice"])
    module, _, member = fields["to"].partition(":" if ":" in fields["to"] else ".")
    return Replacement(
        module,
        member,
        packages=(*packages, *fields.get("packages", ())),
        rename=fields.get("rename", {}),
        refuse=fields.get("refuse", {}),
    )


@cache
def namespaces() -> dict[str, Namespace]:
    """By name, and by each alias."""
    found: dict[str, Namespace] = {}
    for path in sorted(_TABLES.glob("*.json")):
        table = json.loads(path.read_bytes())
        if table["version"] != TABLE_VERSION:
            raise ValueError(f"{path.name} has version {table['version']}, not {TABLE_VERSION}")
        for name, row in table["namespaces"].items():
            namespace = found.setdefault(name, Namespace(name))
            namespace.rows.append(row)
            found |= dict.fromkeys(row.get("aliases", ()), namespace)
    return found


@cache
def _parents() -> frozenset[str]:
    return frozenset(parent for name in namespaces() for parent in prefixes(name))


def namespace_at(path: str) -> Namespace | None:
    inner = _INNER_MODULE.fullmatch(path)
    return namespaces().get(path) or (namespaces().get(inner[1]) if inner else None)


@dataclass(frozen=True)
class Symbol:
    """Where a dotted name leads: to an old module, or to its member `name`."""

    module: str
    name: str = ""
    replacement: Replacement = Replacement()

    @property
    def full_name(self) -> str:
        return f"{self.module}.{self.name}" if self.name else self.module

    @property
    def is_missing(self) -> bool:
        return bool(self.name) and self.replacement.module is None


@cache
def look_up(dotted: str) -> Symbol:
    """The old module, or the member of one, with which `dotted` starts."""
    module, *parts = dotted.split(".")
    members: Mapping[str, Replacement] = {}
    advice = ""
    for index, part in enumerate(parts):
        path = f"{module}.{part}"
        # An inner module can be named after one of its members, as `arg_scope` is.
        goes_on = index + 1 < len(parts) and parts[index + 1] in members and namespace_at(path)
        if part in members and not goes_on:
            return Symbol(module, part, members[part])
        namespace = namespace_at(path)
        if namespace is None and path not in _parents():
            return Symbol(module, part, Replacement(advice=advice))
        module, members = path, namespace.members if namespace else {}
        advice = (namespace and namespace.advice) or advice
    return Symbol(module, replacement=Replacement(advice=advice))
