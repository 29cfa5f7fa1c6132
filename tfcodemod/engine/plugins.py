"""Users' own rules, from files and from installed packages."""

import runpy
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from tfcodemod.errors import UserError
from tfcodemod.rule.rule import Rule

ENTRY_POINT_GROUP = "tfcodemod.rules"


@cache
def load_rules(files: tuple[str, ...]) -> list[Rule]:
    rules: list[Rule] = []
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            found = entry_point.load()
        except Exception as error:
            raise _failure(f"the installed rules `{entry_point.name}`", error) from error
        is_module = type(found).__name__ == "module"
        rules += _rules_in(vars(found) if is_module else {entry_point.name: found})
    for file in files:
        if not Path(file).is_file():
            raise UserError(f"The rules file {file} does not exist.")
        try:
            found = list(_rules_in(runpy.run_path(file)))
        except (Exception, SystemExit) as error:
            raise _failure(file, error) from error
        if not found:
            raise UserError(f"{file} has no rule: assign a `bowler.Query` to a name, or use @rule.")
        rules += found
    return list(dict.fromkeys(rules))


def _failure(what: str, error: BaseException) -> UserError:
    return UserError(f"Cannot load {what}: {type(error).__name__}: {error}")


def _rules_in(names: Mapping[str, Any]) -> Iterator[Rule]:
    for name, value in names.items():
        if isinstance(value, Rule) and value.group == "custom":
            yield value
        elif _is_query(type(value).__mro__) and not name.startswith("_"):
            from tfcodemod.rule.bowler_adapter import rule_from_query  # Slow to import.

            yield rule_from_query(name.replace("_", "-").lower(), value)


def _is_query(classes: Iterable[type]) -> bool:
    return any((kind.__module__, kind.__name__) == ("bowler.query", "Query") for kind in classes)
