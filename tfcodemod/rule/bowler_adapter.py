"""Runs a `bowler.Query` as a rule: on a private tree, whose changes become ordinary edits."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.rule.rewritten import findings_for
from tfcodemod.rule.rule import Rule
from tfcodemod.syntax.concrete import Concrete, parse_concrete  # before Bowler
from tfcodemod.syntax.walk import future_imports

# isort: split
from bowler import Query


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


def rule_from_query(name: str, query: Any) -> Rule:
    if query.processors:
        raise ValueError("`process` needs Bowler's own diff: decide in `filter` instead")
    # Bowler cannot construct the class that `Query.fixer` was given, so we do.
    classes = zip(query.compile(), query.transforms, strict=True)
    fixers = [(transform.fixer or compiled)({}, []) for compiled, transform in classes]

    def run_query(_: ast.Module, module: Module) -> Iterator[Finding]:
        if query.filename_matcher is None or query.filename_matcher(module.path):
            tree = parse_concrete(module.text)
            tree.future_features = frozenset(future_imports(module.tree.root))
            for fixer in fixers:
                _transform(tree, fixer, module.path)
            yield from findings_for(module, str(tree), f"the query `{name}` changes this")

    return Rule(name, "A Bowler query.").also(nodes={ast.Module})(run_query)


def _transform(tree: Concrete, fixer: Any, path: str) -> None:
    fixer.start_tree(tree, path)
    for node in tree.pre_order() if fixer.order == "pre" else tree.post_order():
        if captures := fixer.match(node):
            replacement = fixer.transform(node, captures)
            if replacement is not None and replacement is not node:
                node.replace(replacement)
    fixer.finish_tree(tree, path)
