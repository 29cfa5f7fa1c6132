"""What replaces each name of the removed libraries: the tables in `tables/contrib`, merged."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from tfcodemod.names.dotted import SUPPORT_PACKAGE, longest_prefix, prefixes

from ...tables import TABLES
from ..copying._support_sources import (
    ANY_ARGUMENTS,
    Signature,
    is_support_module,
    public_names,
    signature_of,
)

TABLE_VERSION = 1
CORE = "tf"
GENERAL_ADVICE = "Rewrite the code without it."

_TABLES = TABLES / "contrib"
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


@dataclass(eq=False)
class Namespace:
    """An old module. `rows` are its entries in each table that has one."""

    name: str
    rows: list[dict[str, Any]] = field(default_factory=list)

    @property
    def advice(self) -> str:
        return " ".join(row["advice"] for row in self.rows if "advice" in row)

    @property
    def facade(self) -> str:
        """The name of the generated module that stands for this one in a migrated project."""
        usual = self.name.removeprefix("tensorflow.").replace(".", "_")
        return next((row["facade"] for row in self.rows if "facade" in row), usual)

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
    for name in list(found):
        for parent in prefixes(name):
            if parent not in found and longest_prefix(parent, found) and not _is_inner(parent):
                found[parent] = Namespace(parent)
    return found


def _is_inner(path: str) -> bool:
    return bool(_INNER_MODULE.fullmatch(path))


@cache
def facades() -> dict[str, Namespace]:
    return {namespace.facade: namespace for namespace in namespaces().values()}


@cache
def _roots() -> tuple[str, ...]:
    names = namespaces()
    return tuple(f"{name}." for name in names if not longest_prefix(name.rpartition(".")[0], names))


def is_removed(dotted: str) -> bool:
    """Whether a name lies in one of the libraries that the tables describe."""
    return f"{dotted}.".startswith(_roots())


def old_name(dotted: str) -> str:
    """What a name in a facade stands for; nothing for any other name."""
    package, _, rest = dotted.partition(".")
    facade, dot, member = rest.partition(".")
    namespace = facades().get(facade) if package == SUPPORT_PACKAGE else None
    return namespace.name + dot + member if namespace else ""


@cache
def children(namespace: Namespace) -> dict[str, Namespace]:
    parts = ((name.rpartition("."), child) for name, child in namespaces().items())
    return {last: child for (parent, _, last), child in parts if parent == namespace.name}


@cache
def _has_replacements(namespace: Namespace) -> bool:
    return any(member.module for member in namespace.members.values()) or any(
        _has_replacements(child) for child in children(namespace).values() if child is not namespace
    )


def _namespace_at(path: str) -> Namespace | None:
    inner = _INNER_MODULE.fullmatch(path)
    return namespaces().get(path) or (namespaces().get(inner[1]) if inner else None)


@dataclass(frozen=True)
class Symbol:
    """Where a dotted name leads: to an old module, or to its `member`."""

    spelled: str  # as much of the dotted name as leads here
    namespace: Namespace
    member: str
    replacement: Replacement

    @property
    def is_missing(self) -> bool:
        if self.member:
            return self.replacement.module is None
        return not _has_replacements(self.namespace)

    @property
    def is_core(self) -> bool:
        return self.replacement.module == CORE

    @property
    def in_facade(self) -> str:
        return ".".join(filter(None, (self.namespace.facade, self.member)))

    @property
    def code(self) -> str:
        return f"`tf{self.spelled.removeprefix('tensorflow')}`"


@cache
def look_up(dotted: str) -> Symbol:
    """The old module, or the member of one, with which a removed name starts."""
    path = [prefix for prefix in prefixes(dotted) if prefix in namespaces()][-1]
    namespace = namespaces()[path]
    advice = namespace.advice or GENERAL_ADVICE
    parts = dotted.split(".")[path.count(".") + 1 :]
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        if part.startswith("__"):
            break
        path = f"{path}.{part}"
        members, inner = namespace.members, _namespace_at(path)
        # An inner module can be named after one of its members, as `arg_scope` is.
        if part in members and not (inner and following in members):
            return Symbol(path, namespace, part, members[part])
        if inner is None:
            return Symbol(path, namespace, part, Replacement(advice=advice))
        namespace, advice = inner, inner.advice or advice
    return Symbol(path, namespace, "", Replacement(advice=advice))


def advice_for(name: str) -> str:
    """What to do without a name of which only the last part is known."""
    for namespace in namespaces().values():
        if name in namespace.members or name in children(namespace):
            if advice := look_up(f"{namespace.name}.{name}").replacement.advice:
                return advice
    return GENERAL_ADVICE
