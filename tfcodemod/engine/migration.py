"""Takes the chosen fixes to the target, and writes them into the project."""

import dataclasses
from collections.abc import Iterable
from functools import partial

from tfcodemod.engine.apply import Outcome, Refusal, apply
from tfcodemod.engine.pending.remember import with_pending
from tfcodemod.engine.run import Run
from tfcodemod.errors import UserError
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.source.root import PENDING_FILE
from tfcodemod.source.undo.journal import write_changes
from tfcodemod.source.write import why_unwritable


def migrated(run: Run, chosen: Iterable[Finding], refusal: Refusal = lambda _: None) -> Outcome:
    """All the way to the run's target."""
    return further(run, apply(run, chosen, refusal), refusal)


def further(run: Run, outcome: Outcome, refusal: Refusal = lambda _: None) -> Outcome:
    """Through the target's conversions, if it has any."""
    if not run.target.conversions:
        return outcome
    from tfcodemod.engine.conversion.converting import converted  # The default target goes without.

    return converted(run, outcome, refusal)


def migrate_in_place(run: Run, chosen: Iterable[Finding]) -> Outcome:
    outcome = migrated(run, chosen, partial(why_unwritable, run.root))
    return write_outcome(run, with_pending(run, outcome))


def write_outcome(run: Run, outcome: Outcome) -> Outcome:
    if not outcome.changes:
        return outcome
    run.end_workers()
    if outcome.changes[0].path == PENDING_FILE and (
        cause := why_unwritable(run.root, PENDING_FILE)
    ):
        raise UserError(f"{PENDING_FILE} {cause}. No file was changed.")
    failures = dict(write_changes(run.root, outcome.changes))
    unwritten = [f for f in outcome.applied if f.fix and f.fix.paths & failures.keys()]
    return dataclasses.replace(
        outcome,
        changes=[change for change in outcome.changes if change.path not in failures],
        applied=[finding for finding in outcome.applied if finding not in unwritten],
        left=sorted([*outcome.left, *unwritten], key=lambda finding: finding.order),
        problems=outcome.problems + [Problem(p, e.line, e.cause) for p, e in failures.items()],
    )
