"""`tfcodemod migrate`."""

from typing import Any

import click

from tfcodemod.cli.options import (
    analysis_options,
    echo_problems,
    settings_for,
    started_run,
    wants_colour,
)
from tfcodemod.engine.apply import apply
from tfcodemod.engine.migration import migrate_in_place
from tfcodemod.engine.results import report_of
from tfcodemod.report.text import as_text
from tfcodemod.source.patch import unified_diff
from tfcodemod.source.root import find_root


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False))
@click.option("--diff", is_flag=True, help="Print a patch, and change nothing.")
@analysis_options
def migrate(paths: tuple[str, ...], diff: bool, **flags: Any) -> None:
    """Rewrite the code in place."""
    root = find_root(paths)
    with started_run(root, paths, settings_for(root, paths, flags, trusts_project=True)) as run:
        outcome = apply(run, run.automatic) if diff else migrate_in_place(run, run.automatic)
    report = report_of(run, outcome)
    if diff:
        click.echo(unified_diff(report.changes), nl=False)
    echo_problems(report)
    text = as_text(report, verb="Would change" if diff else "Changed")
    click.echo(text, nl=False, err=diff, color=wants_colour())
    click.get_current_context().exit(report.exit_code)
