"""Where pyproject.toml lists a project's packages, for each build backend."""

import operator
import posixpath
import re
from itertools import takewhile
from typing import Any

from tfcodemod.api import Fix, Project

from ._packaging_setuptools import Listing


def pyproject_listing(path: str, project: Project) -> Listing | None:
    import tomlkit  # slow to import, and few runs get here

    document = project.document(path)
    try:
        toml: Any = tomlkit.parse(document.text)
    except tomlkit.exceptions.TOMLKitError:
        return None
    name = _get(toml, "project.name") or _get(toml, "tool.poetry.name")
    if not name:
        return None
    folder = project.root / posixpath.dirname(path)
    root = _get(toml, "tool.setuptools.package-dir.") or (
        "src" if (folder / "src").is_dir() else ""
    )
    usual = re.sub(r"[-.]", "_", name).lower()
    own = usual if (folder / root / usual).is_dir() else ""
    backend = (_get(toml, "build-system.build-backend") or "setuptools").partition(".")[0]
    support = project.facts.layout.support_name(path)
    if not (backend in _BACKENDS and _BACKENDS[backend](toml, root, own, support)):
        return Listing(path, (0, 0), root, None)
    old, new = document.text, tomlkit.dumps(toml)
    start = _same_start(old, new)
    same_end = _same_start(old[start:][::-1], new[start:][::-1])
    span = (start, len(old) - same_end)
    edit = document.replace(span, new[start : len(new) - same_end]) if new != old else None
    return Listing(path, span, root, Fix.of(edit))


def _same_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(operator.eq, one, other)))


def _get(table: Any, dotted: str) -> Any:
    for key in dotted.split("."):
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _set(table: Any, dotted: str, value: Any) -> None:
    first, _, rest = dotted.partition(".")
    if rest and first in table:
        return _set(table[first], rest, value)
    for key in reversed(rest.split(".") if rest else ()):
        value = {key: value}
    table[first] = value


def _extend(toml: Any, dotted: str, item: Any, otherwise: Any) -> bool:
    """Adds to a list. One that is not there starts with what was `otherwise` taken for granted."""
    if not isinstance(_get(toml, dotted), list):
        if not otherwise:
            return False
        _set(toml, dotted, [otherwise, item])
    else:
        _get(toml, dotted).append(item)
    return True


def _setuptools(toml: Any, root: str, own: str, support: str) -> bool:
    packages = _get(toml, "tool.setuptools.packages")
    if isinstance(packages, list):
        packages.append(support)
    elif packages is not None:
        _extend(packages, "find.include", support, None)
    elif _get(toml, "tool.setuptools.py-modules"):
        _set(toml, "tool.setuptools.packages", [support])
    elif not root:  # automatic discovery refuses a second package beside pyproject.toml
        include = "tool.setuptools.packages.find.include"
        return _extend(toml, include, support, own and f"{own}*")
    return True


def _poetry(toml: Any, root: str, own: str, support: str) -> bool:
    import tomlkit

    def entry(name: str) -> Any:
        table = tomlkit.inline_table()
        table.update({"include": name} | ({"from": root} if root else {}))
        return table

    if not (_get(toml, "tool.poetry.packages") or own):
        return False
    if not _get(toml, "tool.poetry.packages"):
        _set(toml, "tool.poetry.packages", tomlkit.array())
        _get(toml, "tool.poetry.packages").append(entry(own))
    _get(toml, "tool.poetry.packages").append(entry(support))
    return True


def _hatch(toml: Any, root: str, own: str, support: str) -> bool:
    wheel = "tool.hatch.build.targets.wheel"
    key = next((k for k in ("only-include", "include") if _get(toml, f"{wheel}.{k}")), "packages")
    item = posixpath.join(root, support)
    return _extend(toml, f"{wheel}.{key}", item, own and posixpath.join(root, own))


_BACKENDS = {"setuptools": _setuptools, "poetry": _poetry, "hatchling": _hatch}
