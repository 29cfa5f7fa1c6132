"""What a rule is: a name, a description, and handlers with what each is to be called for."""

import ast
import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from tfcodemod.rule.triggers import Check as Check
from tfcodemod.rule.triggers import Handler, handlers_for


@dataclass(eq=False)
class Rule:
    name: str
    doc: str
    group: str = "custom"
    handlers: list[Handler] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return " ".join(self.doc.partition("\n\n")[0].split())

    def also(
        self,
        *,
        methods: Collection[str] = (),
        calls: Collection[str] = (),
        references: Collection[str] = (),
        nodes: Collection[type[ast.AST]] = (),
        project: bool = False,
    ) -> Callable[[Check], "Rule"]:
        """Adds a handler, which is called with:

        - `(Call, Module)` for each call of one of `methods`, on anything;
        - `(Call, Module)` for each call of a library's name in or under one of `calls`;
        - `(Reference, Module)` for each mention or import of a name in or under `references`;
        - `(node, Module)` for each node of a class in `nodes`; `ast.Module` means once a file;
        - `(Project)`, once, after all modules, if `project`.
        """
        triggers = {"methods": methods, "calls": calls, "references": references, "nodes": nodes}

        def add(check: Check) -> Rule:
            self.doc = self.doc or inspect.getdoc(check) or ""
            for trigger, keys in triggers.items():
                self.handlers += handlers_for(check, trigger, keys)
            self.handlers += [Handler(check, "project", [""])] if project else []
            return self

        return add


def rule(name: str, **triggers: Any) -> Callable[[Check], Rule]:
    """Makes a rule of a function, whose docstring describes it. See `Rule.also` for triggers."""
    return Rule(name, "").also(**triggers)
