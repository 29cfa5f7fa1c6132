"""`tfcodemod check`."""

from pathlib import Path
from typing import Any

import click

from tfcodemod.cli.baseline import with_baseline, write_baseline
from tfcodemod.cli.formats import FORMATS, echo_report
from tfcodemod.cli.options import analysis_options, settings_for, started_run
from tfcodemod.engine.results import findings_report
from tfcodemod.report import baseline
from tfcodemod.source.root import find_root


def _needs_a_file(context: click.Context, _: click.Parameter, given: bool) -> bool:
    if given and not context.params.get("baseline_file"):
        raise click.UsageError("Name the file to write: --baseline FILE --write-baseline.")
    return given


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False))
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", show_default=True)
@click.option(
    "--baseline",
    "baseline_file",
    type=click.Path(dir_okay=False, path_type=Path),
    is_eager=True,
    help="Report only the findings that this file does not list.",
)
@click.option(
    "--write-baseline",
    "writes_baseline",
    is_flag=True,
    callback=_needs_a_file,
    help="List today's findings in the --baseline file.",
)
@click.option("--exit-zero", is_flag=True, help="Exit with 0 despite findings, but not errors.")
@analysis_options
def check(
    paths: tuple[str, ...],
    form: str,
    baseline_file: Path | None,
    writes_baseline: bool,
    exit_zero: bool,
    **flags: Any,
) -> None:
    """List what has to change, and change nothing."""
    root = find_root(paths)
    load = baseline.load_to_replace if writes_baseline else baseline.load
    known = load(baseline_file) if baseline_file else []
    with started_run(root, paths, settings_for(root, paths, flags)) as run:
        report = findings_report(run)
        if baseline_file and writes_baseline:
            known = write_baseline(run, report, baseline_file, known)
        if baseline_file:
            report = with_baseline(run, report, known)
        report = echo_report(run, report, form)
    click.get_current_context().exit(0 if exit_zero and not report.problems else report.exit_code)
