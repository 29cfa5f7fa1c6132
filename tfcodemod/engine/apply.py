"""Turns chosen findings into new contents for files. Nothing is written here."""

import dataclasses
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tfcodemod.engine.run import Run
from tfcodemod.engine.stages.draft import Draft
from tfcodemod.engine.stages.staging import Staging
from tfcodemod.report.table import Program
from tfcodemod.report.text import counted
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.source.write import Change

Refusal = Callable[[str], str | None]


@dataclass
class Outcome:
    changes: list[Change] = field(default_factory=list)
    applied: list[Finding] = field(default_factory=list)
    left: list[Finding] = field(default_factory=list)  # at their places in the new text
    problems: list[Problem] = field(default_factory=list)
    passed_over: list[Finding] = field(default_factory=list)  # left too, but not asked for
    programs: list[Program] = field(default_factory=list)  # that a conversion has tried
    drafts: list[Draft] = field(default_factory=list)  # each on the text that the last one left

    def in_users_text(self, findings: Iterable[Finding]) -> list[Finding]:
        """Findings in the new text, at the places that they come from."""
        placed = list(findings)
        for draft in reversed(self.drafts):
            placed = draft.all_in_users_text(placed)
        return placed


def apply(
    run: Run,
    chosen: Iterable[Finding],
    refusal: Refusal = lambda _: None,
    *,
    by_program: bool = True,
) -> Outcome:
    """Applies each chosen fix whose needs are among the chosen, and validates the results.

    A file for which `refusal` gives a cause, or whose result is unsound, stays as it is, and so
    does every fix that touches it or needs one that does. With `by_program`, so do its programs.
    """
    chosen = [finding for finding in chosen if not finding.is_follow_up]
    problems: list[Problem] = []
    barred: set[Finding] = set()
    while True:
        staging = Staging(run, run.providers.applicable(chosen, barred), barred)
        if unmet := staging.unmet:
            barred.update(unmet)
            continue
        failures = _failures(run, staging, refusal)
        if not failures:
            break
        held = {problem.path for problem in failures}
        barred |= {finding for finding, fix in staging.applied.items() if fix.paths & held}
        if by_program:
            possible = run.providers.applicable(chosen, barred)
            dropped = {f.path for f in staging.applied.keys() - possible if not f.is_follow_up}
            changed = staging.draft.contents.keys()
            others = run.project.programs.bound_to(held | (dropped & changed), changed) - held
            failures = [_holding(problem, len(others)) for problem in failures]
            held |= others
        problems += failures
        every = (*run.findings, *chosen, *staging.discovered)
        barred |= {finding for finding in every if finding.fix and finding.fix.paths & held}
    done = {finding.order for finding in staging.superseded}
    discovered = [f for f in staging.discovered if f.rule in run.selected]
    unapplied = (f for f in (*run.findings, *discovered) if f not in staging.applied)
    left = [f for f in unapplied if f.order not in done and not f.on_demand]
    unasked = [f for f in staging.discovered if f.rule in run.postponed]
    return Outcome(
        changes=staging.draft.changes(),
        applied=sorted(staging.applied, key=lambda finding: finding.order),
        left=staging.draft.in_new_text(sorted(left, key=lambda finding: finding.order)),
        problems=problems,
        passed_over=staging.draft.in_new_text(run.passed_over + unasked),
        drafts=[staging.draft],
    )


def _failures(run: Run, staging: Staging, refusal: Refusal) -> list[Problem]:
    changes = staging.draft.changes()
    refused = [Problem(path, 1, cause) for path, *_ in changes if (cause := refusal(path))]
    if staging.draft.failures or refused:
        return staging.draft.failures + refused
    tasks = {path: (old, new) for path, old, new in changes if path in run.project.outlines}
    unsound = filter(None, run.spread("Validating", "validate", tasks).values())
    return [_blamed(problem, staging) for problem in unsound]


def _blamed(problem: Problem, staging: Staging) -> Problem:
    rules = sorted({f.rule for f, fix in staging.applied.items() if problem.path in fix.paths})
    cause = f"is left as it was, because {problem.cause}. Try --ignore with: {', '.join(rules)}"
    return dataclasses.replace(problem, cause=cause)


def _holding(problem: Problem, others: int) -> Problem:
    rest = f". That holds back {counted(others, 'other file')} of its programs" if others else ""
    return dataclasses.replace(problem, cause=problem.cause + rest)
