"""Finds the rules, and which of them want to see a given call, name or node."""

import difflib
import importlib
import pkgutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from tfcodemod.errors import UserError
from tfcodemod.names.dotted import prefixes
from tfcodemod.rule.rule import Check, Rule
from tfcodemod.rule.target import Target

RULES_PACKAGE = "tfcodemod.transforms"

Subscribers = list[tuple[Rule, Check]]


def _declared() -> Any:
    return importlib.import_module(f"{RULES_PACKAGE}.targets")


def targets() -> Mapping[str, Target]:
    """The first is the default."""
    return dict(_declared().TARGETS)


@cache
def built_in_rules() -> dict[Rule, str]:
    """Each with its folder."""
    rules: dict[Rule, str] = {}
    for folder, group in _declared().GROUPS.items():
        package = importlib.import_module(f"{RULES_PACKAGE}.{folder.replace('/', '.')}")
        for found in pkgutil.iter_modules(package.__path__):
            if found.name.startswith("_"):
                continue  # A helper, which its rule may import late.
            module = importlib.import_module(f"{package.__name__}.{found.name}")
            for rule in vars(module).values():
                if isinstance(rule, Rule) and rule not in rules:
                    rule.group, rules[rule] = group, folder
    return rules


class Catalogue:
    def __init__(self, extra: Sequence[Rule] = ()) -> None:
        self.rules: dict[str, Rule] = {}
        self._subscribers: dict[tuple[str, Any], Subscribers] = {}
        self._by_name: dict[tuple[str, str], Subscribers] = {}
        for rule in (*built_in_rules(), *extra):
            if self.rules.setdefault(rule.name, rule) is not rule:
                raise UserError(f"Two rules are called `{rule.name}`. Give yours another name.")
            for check, trigger, keys in rule.handlers:
                for key in keys:
                    self._subscribers.setdefault((trigger, key), []).append((rule, check))

    def subscribers(self, trigger: str, key: Any = "") -> Subscribers:
        return self._subscribers.get((trigger, key), [])

    def subscribers_under(self, trigger: str, name: str) -> Subscribers:
        if (trigger, name) not in self._by_name:
            found = (one for prefix in prefixes(name) for one in self.subscribers(trigger, prefix))
            self._by_name[trigger, name] = list(dict.fromkeys(found))
        return self._by_name[trigger, name]

    def keys(self, trigger: str) -> list[Any]:
        return [key for kind, key in self._subscribers if kind == trigger]

    def stages(self, target: Target) -> list[set[str]]:
        """The rules of each. The user's own come before the rest, after them, and after that."""
        stages: list[set[str]] = []
        for stage in target.stages:
            listed = {r.name for r, folder in built_in_rules().items() if stage.has(r.name, folder)}
            stages.append(listed.difference(*stages))
        own = self.rules.keys() - {rule.name for rule in built_in_rules()}
        return [own, *stages, own, {*own}] if own else stages

    def expand(self, names: Iterable[str]) -> Iterator[str]:
        """The rules that these names of rules and groups stand for."""
        groups = {rule.group for rule in self.rules.values()}
        for name in names:
            if name not in self.rules and name not in groups:
                close = difflib.get_close_matches(name, [*self.rules, *groups], 1)
                hint = f"Did you mean `{close[0]}`?" if close else "`tfcodemod rules` lists them."
                raise UserError(f"There is no rule or group `{name}`. {hint}")
            yield from (
                rule.name for rule in self.rules.values() if name in (rule.name, rule.group)
            )
