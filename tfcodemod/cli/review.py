"""`tfcodemod review`."""

import dataclasses
import sys
from functools import partial
from typing import Any

import click

from tfcodemod.cli.options import (
    analysis_options,
    echo_problems,
    settings_for,
    started_run,
    wants_colour,
)
from tfcodemod.engine.results import report_of
from tfcodemod.errors import UserError
from tfcodemod.report.table import Report
from tfcodemod.report.text import as_text, counted, finding_line
from tfcodemod.review.conversions import review_conversions
from tfcodemod.review.dialogue import Dialogue
from tfcodemod.review.keyboard import undisturbed, until_stopped
from tfcodemod.review.sitting import sitting_in
from tfcodemod.source.root import find_root


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False))
@analysis_options
def review(paths: tuple[str, ...], **flags: Any) -> None:
    """Ask about each fix, and write those that you accept.

    Quitting keeps them too, and the next review goes on from there.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError("review needs a terminal. Without one, use `check` or `migrate --diff`.")
    root = find_root(paths)
    settings = settings_for(root, paths, flags, trusts_project=True)
    start_run = partial(started_run, root, paths, settings)
    with sitting_in(root, start_run) as sitting, undisturbed():
        until_stopped(Dialogue(sitting.session).run)
        outcome = sitting.write()
    report = report_of(sitting.session.run, outcome)
    waiting = sum(1 for _ in sitting.session.questions())
    if sitting.session.run.target.conversions and not waiting and sys.stdout.isatty():
        with start_run({}) as run, undisturbed():
            report = _joined(report, report_of(run, review_conversions(run)))
    click.echo()
    echo_problems(report)
    text = _interim(report, waiting) if waiting else as_text(report, verb="Changed")
    click.echo(text, nl=False, color=wants_colour())
    click.get_current_context().exit(report.exit_code)


def _joined(first: Report, then: Report) -> Report:
    changes = {change.path: change for change in (*then.changes, *first.changes)}
    return dataclasses.replace(then, fixed=[*first.fixed, *then.fixed], changes=[*changes.values()])


def _interim(report: Report, waiting: int) -> str:
    lines = [finding_line(report, finding) for finding in report.findings if not finding.fix]
    if report.code_changes:
        files, fixes = counted(len(report.code_changes), "file"), counted(len(report.fixed), "fix")
        lines.append(f"Wrote {files}, with {fixes}. `tfcodemod undo` takes that back.")
    lines.append(f"`tfcodemod review` goes on with the {counted(waiting, 'fix')} not answered.")
    return "\n".join(lines) + "\n"
