"""Facades: generated modules that stand for an old one, and hold only the members in use."""

from collections.abc import Callable, Collection, Iterable, Mapping

from tfcodemod.analysis.flow.scopes import names_bound_by, statements_in
from tfcodemod.api import Project
from tfcodemod.errors import FileError
from tfcodemod.names.dotted import V1, last_part
from tfcodemod.syntax.parse import parse

from ..libraries._catalog import Namespace, Symbol, children, facades, look_up
from ..libraries._escapes import EVERYTHING, MENTIONED

Members = dict[str, Symbol]
_CORE = "_tf"  # private, so that a star import leaves the importer's `tf` alone


def members_by_facade(
    names: Iterable[str], words: Callable[[], Collection[str]]
) -> dict[str, Members]:
    """What each facade has to hold, for names such as `slim.learning.train` to work."""
    found: dict[str, Members] = {}
    split = (name.partition(".") for name in sorted(names))
    pending = [(facades()[first], dot + rest) for first, dot, rest in split if first in facades()]
    seen = set(pending)
    for namespace, path in pending:
        members = found.setdefault(namespace.facade, {})
        for name, rest in _steps(namespace, path, words):
            symbol = look_up(f"{namespace.name}.{name}")
            if not symbol.is_missing:
                members[name] = symbol
                if not symbol.member and (symbol.namespace, rest) not in seen:
                    seen.add((symbol.namespace, rest))
                    pending.append((symbol.namespace, rest))
    return found


def _steps(
    namespace: Namespace, path: str, words: Callable[[], Collection[str]]
) -> list[tuple[str, str]]:
    if path in (MENTIONED, EVERYTHING):
        names = [name for name in namespace.members if path == EVERYTHING or name in words()]
        names += [name for name in children(namespace) if name in words()]
        return [(name, MENTIONED) for name in names]
    name, dot, rest = path[1:].partition(".")
    if name == "__dict__":
        return _steps(namespace, EVERYTHING, words)
    return [(name, dot + rest)] if name and not name.startswith("__") else []


def header(facade: str) -> str:
    old = facades()[facade].name
    return f'"""What this project uses of `{old}`."""\n\n# flake8: noqa: F401\n'


def lines_for(members: Mapping[str, Symbol], bound: Collection[str]) -> list[str]:
    """The lines that bind the members, in a facade that has the names `bound` already."""
    imports, assignments = [], []
    for name, symbol in members.items():
        replacement = symbol.replacement
        if symbol.is_core:
            assignments.append(f"{name} = {_CORE}.{replacement.member}")
            continue
        source = f".{replacement.module}" if replacement.support_module else replacement.module
        original = replacement.member or symbol.namespace.facade
        alias = "" if original == name else f" as {name}"
        imports.append(f"from {source or '.'} import {original}{alias}")
    if assignments and _CORE not in bound:
        imports.append(f"import {V1} as {_CORE}")
    imports.sort(key=lambda line: (line.startswith("from ."), line))
    return imports + [""] * bool(assignments) + sorted(assignments)


def names_in(path: str, project: Project) -> set[str] | None:
    """What a facade of the project binds. None where its owner has left it unparsable."""
    try:
        tree = parse(project.source(path).text).root
    except FileError:
        return None
    return {name for statement in statements_in(tree.body) for name in names_bound_by(statement)}


def added_by_owner(symbol: Symbol, project: Project) -> bool:
    """Whether the owner has written a member that we lack into the facade."""
    holder = look_up(symbol.spelled.rpartition(".")[0]).namespace
    copies = (path for path in project.facts.layout.ours if path.endswith(f"/{holder.facade}.py"))
    return any(last_part(symbol.spelled) in (names_in(path, project) or ()) for path in copies)
