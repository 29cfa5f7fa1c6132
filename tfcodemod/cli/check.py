"""`tfcodemod check`."""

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
from tfcodemod.report.json import as_json
from tfcodemod.report.text import as_text
from tfcodemod.source.root import find_root


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False))
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text")
@click.option("--exit-zero", is_flag=True, help="Exit with 0 even if there are findings.")
@analysis_options
def check(paths: tuple[str, ...], format_: str, exit_zero: bool, **flags: Any) -> None:
    """List what has to change, and change nothing."""
    root = find_root(paths)
    with started_run(root, paths, settings_for(root, paths, flags)) as run:
        report = report_of(run)
    echo_problems(report)
    text = as_json(report) if format_ == "json" else as_text(report)
    click.echo(text, nl=False, color=wants_colour())
    click.get_current_context().exit(0 if exit_zero and not report.problems else report.exit_code)
