"""Writes the chosen fixes into the project."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import cache, partial

from tfcodemod.engine.apply import Outcome, apply
from tfcodemod.engine.lingering import remember
from tfcodemod.engine.run import Run
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.source.journal import write_changes
from tfcodemod.source.read import read_source
from tfcodemod.source.state import project_lock
from tfcodemod.source.write import why_unwritable


def migrate_in_place(run: Run, chosen: Iterable[Finding]) -> Outcome:
    return write_outcome(run, apply(run, chosen, partial(why_unwritable, run.root)))


def write_outcome(run: Run, outcome: Outcome) -> Outcome:
    if not outcome.changes:
        return outcome
    run.end_workers()
    with project_lock(run.root):
        remember(run.root, outcome.left, documents_after(run, outcome))
        failures = dict(write_changes(run.root, outcome.changes))
    unwritten = [f for f in outcome.applied if f.fix and f.fix.paths & failures.keys()]
    return dataclasses.replace(
        outcome,
        changes=[change for change in outcome.changes if change.path not in failures],
        applied=[finding for finding in outcome.applied if finding not in unwritten],
        left=sorted([*outcome.left, *unwritten], key=lambda finding: finding.order),
        problems=outcome.problems + [Problem(p, e.line, e.cause) for p, e in failures.items()],
    )


def documents_after(run: Run, outcome: Outcome) -> Callable[[str], Document]:
    written = {change.path: change.new for change in outcome.changes}
    return cache(lambda path: Document(read_source(path, written.get(path) or run.data(path))))
