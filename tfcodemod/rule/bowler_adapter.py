"""Runs a Bowler query or a fissix fixer as a rule, on a private tree whose changes become edits."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.rule.rewritten import findings_for
from tfcodemod.rule.rule import Rule
from tfcodemod.syntax.concrete import Concrete, parse_concrete  # before Bowler
from tfcodemod.syntax.walk import future_imports

# isort: split
from bowler import Query
from fissix.fixer_base import BaseFix

_WARNING = re.compile(r"Line (\d+): (.*)", re.DOTALL)


@contextmanager
def without_bowlers_writer() -> Iterator[list[Any]]:
    """Collects the queries that a script ends with `.write()` or `.diff()`, and runs none."""
    executed: list[Any] = []

    def collect(query: Any, **_: Any) -> Any:
        executed.append(query)
        return query

    execute, Query.execute = Query.execute, collect
    try:
        yield executed
    finally:
        Query.execute = execute


def is_query(value: object) -> bool:
    return isinstance(value, Query)


def is_fixer(value: object) -> bool:
    """Whether this is a class of fixer that can match something."""
    if not (isinstance(value, type) and issubclass(value, BaseFix)):
        return False
    fixer: Any = value
    return (
        fixer.PATTERN is not None
        or fixer.match is not BaseFix.match
        or fixer.compile_pattern is not BaseFix.compile_pattern
    )


def fixers_in(query: Any) -> list[Any]:
    return [transform.fixer for transform in query.transforms if transform.fixer]


def rule_from_query(name: str, query: Any) -> Rule:
    if query.processors:
        raise ValueError("`process` needs Bowler's own diff: decide in `filter` instead")
    # Bowler cannot construct the class that `Query.fixer` was given, so we do.
    pairs = zip(query.compile(), query.transforms, strict=True)
    classes = [transform.fixer or compiled for compiled, transform in pairs]

    def covers(module: Module) -> bool:
        is_matched = query.filename_matcher is None or query.filename_matcher(module.path)
        return is_matched and any(_lies_in(module, path) for path in query.paths)

    return _rule(Rule(name, "A Bowler query."), "query", classes, covers)


def rule_from_fixer(name: str, fixer: Any) -> Rule:
    doc = inspect.cleandoc(fixer.__doc__ or "A fissix fixer.")
    return _rule(Rule(name, doc), "fixer", [fixer], lambda _: True)


def _lies_in(module: Module, path: str) -> bool:
    """A relative path starts at the project's root, or else at the working folder."""
    place = module.root / path if (module.root / path).exists() else Path(path)
    return (module.root.resolve() / module.path).is_relative_to(place.resolve())


def _rule(rule: Rule, kind: str, classes: list[Any], covers: Callable[[Module], bool]) -> Rule:
    log: list[str] = []
    fixers = [fixer({}, log) for fixer in classes]

    def run(_: ast.Module, module: Module) -> Iterator[Finding]:
        if not covers(module):
            return
        log.clear()
        tree = parse_concrete(module.text)
        tree.future_features = frozenset(future_imports(module.tree.root))
        for fixer in fixers:
            _transform(tree, fixer, module.path)
        yield from findings_for(module, str(tree), f"the {kind} `{rule.name}` changes this")
        for warning in filter(None, map(_WARNING.match, log)):
            start = module.tree.lines.start(max(int(warning[1]), 1))
            yield module.manual((start, start), warning[2])

    return rule.also(nodes={ast.Module})(run)


def _transform(tree: Concrete, fixer: Any, path: str) -> None:
    fixer.start_tree(tree, path)
    for node in tree.pre_order() if fixer.order == "pre" else tree.post_order():
        if captures := fixer.match(node):
            replacement = fixer.transform(node, captures)
            if replacement is not None and replacement is not node:
                node.replace(replacement)
    fixer.finish_tree(tree, path)
