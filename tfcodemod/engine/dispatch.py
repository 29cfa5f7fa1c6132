"""Runs the rules on a module, or on the project. A rule that raises harms only its own findings."""

import ast
import dataclasses
import os
from collections.abc import Iterator
from typing import Any

from tfcodemod.engine.catalogue import Catalogue, Subscribers
from tfcodemod.errors import FileError
from tfcodemod.rule.edits.redirecting import sparing_lent_names
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import Check, Rule
from tfcodemod.rule.suppression import Suppressions

# Set it to get a failing rule's traceback.
DEBUG_VARIABLE = "TFCODEMOD_DEBUG"


def run_check(rule: Rule, check: Check, *arguments: Any) -> list[Finding]:
    """Raises FileError, naming the rule, for whatever the rule raises."""
    try:
        return [dataclasses.replace(found, rule=rule.name) for found in check(*arguments) or ()]
    except (Exception, SystemExit) as error:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        raise FileError(f"rule `{rule.name}` failed: {type(error).__name__}: {error}") from error


def check_module(module: Module, catalogue: Catalogue) -> tuple[list[Finding], list[Problem]]:
    suppressions = Suppressions(module)
    if suppressions.skips_file:
        return [], []
    findings: list[Finding] = []
    failures: dict[str, Problem] = {}
    for subscribers, subject, node in _subjects(module, catalogue):
        for rule, check in subscribers:
            module.quotes.clear()
            try:
                findings += run_check(rule, check, subject, module)
            except FileError as error:
                line = module.source.place(module.tree.lines.start(getattr(node, "lineno", 1))).line
                failures.setdefault(rule.name, Problem(module.path, line, error.cause))
    kept = {
        found.order: found
        for found in findings
        if found.rule not in failures and not suppressions.silences(found)
    }
    return sparing_lent_names(list(kept.values()), module), list(failures.values())


def _subjects(module: Module, catalogue: Catalogue) -> Iterator[tuple[Subscribers, Any, ast.AST]]:
    for reference in module.references:
        yield catalogue.subscribers_under("references", reference.name), reference, reference.node
        subscribers = catalogue.subscribers_under("calls", reference.name)
        if subscribers and (call := module.call_of(reference.node)):
            yield subscribers, call, call.node
    for node in module.flow.calls:
        if isinstance(node.func, ast.Attribute):
            if subscribers := catalogue.subscribers("methods", node.func.attr):
                yield subscribers, module.call(node), node
    for kind in catalogue.keys("nodes"):
        subscribers = catalogue.subscribers("nodes", kind)
        for found in module.nodes(kind):
            yield subscribers, found, found
