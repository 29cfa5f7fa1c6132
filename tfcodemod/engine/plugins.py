"""Users' own rules, from files and from installed packages."""

import re
import runpy
import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from tfcodemod.errors import UserError
from tfcodemod.rule.rule import Rule

ENTRY_POINT_GROUP = "tfcodemod.rules"


@cache
def load_rules(files: tuple[str, ...]) -> list[Rule]:
    rules: list[Rule] = []
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        what = f"the installed rules `{entry_point.name}`"
        rules += _rules_of(what, entry_point.name, partial(_names_of, entry_point))
    for file in files:
        if not Path(file).is_file():
            raise UserError(f"The rules file {file} does not exist.")
        found = _rules_of(file, Path(file).stem, partial(_names_in_file, file))
        if not found:
            raise UserError(
                f"{file} has no rule: no @rule, no `bowler.Query` with a name, no fixer."
            )
        rules += found
    return list(dict.fromkeys(rules))


def _names_in_file(file: str) -> Mapping[str, Any]:
    """A Bowler script often takes its paths from its arguments, which must not be ours."""
    arguments, sys.argv = sys.argv, [file, "."]
    try:
        return runpy.run_path(file)
    finally:
        sys.argv = arguments


def _names_of(entry_point: EntryPoint) -> Mapping[str, Any]:
    found = entry_point.load()
    return vars(found) if isinstance(found, ModuleType) else {entry_point.name: found}


def _rules_of(what: str, stem: str, load: Callable[[], Mapping[str, Any]]) -> list[Rule]:
    """A query is called after its variable; without one, after `stem`."""
    from tfcodemod.rule import bowler_adapter  # Slow to import.

    try:
        with bowler_adapter.without_bowlers_writer() as executed:
            names = load()
        queries = {
            value: name
            for name, value in names.items()
            if bowler_adapter.is_query(value) and not name.startswith("_")
        }
        for number, query in enumerate(executed, 1):
            queries.setdefault(query, stem if len(executed) == 1 else f"{stem}-{number}")
        rules = [
            *(rule for rule in names.values() if isinstance(rule, Rule) and rule.group == "custom"),
            *(
                bowler_adapter.rule_from_query(name.replace("_", "-").lower(), query)
                for query, name in queries.items()
            ),
        ]
        fixers = {value: name for name, value in names.items() if bowler_adapter.is_fixer(value)}
        parts = {fixer for query in queries for fixer in bowler_adapter.fixers_in(query)}
        parts.update(base for fixer in fixers for base in fixer.__mro__[1:])
        # Beside rules of the file's own, a fixer that it only imports may be there for their use.
        own = [fixer for fixer in fixers if fixer.__module__ == names.get("__name__")]
        return rules + [
            bowler_adapter.rule_from_fixer(_name_of_fixer(fixers[fixer]), fixer)
            for fixer in (own if own or rules else fixers)
            if fixer not in parts and not fixers[fixer].startswith("_")
        ]
    except (Exception, SystemExit) as error:
        raise UserError(f"Cannot load {what}: {type(error).__name__}: {error}") from error


def _name_of_fixer(name: str) -> str:
    """`FixHasKey` is `has-key`, much as fissix names its own."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", "-", name).lower()
    return words.removeprefix("fix-")
