"""Turns the answers of a review into new contents for files."""

import dataclasses
from collections.abc import Mapping

from tfcodemod.engine.apply import Outcome, Refusal, apply
from tfcodemod.engine.run import Run
from tfcodemod.errors import FileError
from tfcodemod.review.comments import with_ignore_comments
from tfcodemod.review.session import Answer, Choice, accepted_fixes
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.source.write import Change


def outcome_of(run: Run, answers: Mapping[Finding, Answer], refusal: Refusal) -> Outcome:
    outcome = apply(run, accepted_fixes(answers), refusal)
    # What is left are copies at new places, which share their fix with the original.
    applied = set(outcome.applied)
    replaced = {id(f.fix) for f, answer in answers.items() if answer.edited in applied}
    ignored = {id(f.fix) for f, answer in answers.items() if answer.choice is Choice.IGNORE}
    left = [finding for finding in outcome.left if id(finding.fix) not in replaced]
    changes = {change.path: change for change in outcome.changes}
    problems = [*outcome.problems]
    for path in sorted({finding.path for finding in left if id(finding.fix) in ignored}):
        silenced = [f for f in left if f.path == path and id(f.fix) in ignored]
        change = changes.get(path) or Change(path, run.data(path), run.data(path))
        try:
            changes[path] = change._replace(
                new=with_ignore_comments(path, change.new or b"", silenced)
            )
        except FileError as error:
            problems.append(Problem(path, error.line, error.cause))
        else:
            left = [finding for finding in left if finding not in silenced]
    return dataclasses.replace(
        outcome, changes=sorted(changes.values()), left=left, problems=problems
    )
