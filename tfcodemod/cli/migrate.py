"""`tfcodemod migrate`."""

from pathlib import Path
from typing import Any

import click

from tfcodemod.cli import destinations
from tfcodemod.cli.options import analysis_options, echo_problems, wants_colour
from tfcodemod.cli.upgrade_flags import UpgradeFlags, upgrade_options
from tfcodemod.report import baseline
from tfcodemod.report.text import as_text, problem_line
from tfcodemod.source.root import real_path

_PIPE = "-"


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, readable=False, allow_dash=True))
@click.option("--diff", is_flag=True, help="Print a patch, and change nothing.")
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a migrated copy to this new folder, and change nothing.",
)
@click.option("--stdin-filename", metavar="PATH", help="The file that `-` stands for.")
@click.option(
    "--baseline",
    "baseline_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Fix and report only the findings that this file does not list.",
)
@analysis_options
@upgrade_options
def migrate(
    paths: tuple[str, ...],
    diff: bool,
    output: Path | None,
    stdin_filename: str | None,
    baseline_file: Path | None,
    **flags: Any,
) -> None:
    """Rewrite the code in place. With `-`, from standard input to standard output."""
    old = UpgradeFlags(*(flags.pop(name) for name in UpgradeFlags._fields))
    old.check(has_other_input=bool(paths or output))
    paths, output = (str(old.source),) if old.source else paths, output or old.outtree
    is_piped = _PIPE in paths or (bool(stdin_filename) and not paths)
    if (is_piped and (paths[1:] or output)) or (stdin_filename and not is_piped):
        raise click.UsageError("`-` and --stdin-filename go with no other path and no --output.")
    if diff and (output or old.outfile):
        raise click.UsageError("--diff writes nothing, so it takes no output.")
    if baseline_file and (diff or is_piped or output or old.outfile):
        raise click.UsageError("--baseline goes only with a migration in place.")

    verb = "Migrated"
    if baseline_file:
        report = destinations.beyond_baseline(paths, flags, baseline.load(baseline_file))
        verb = "Changed"
    elif is_piped:
        report = destinations.through_pipe(stdin_filename, flags, diff)
    elif output:
        report = destinations.to_folder(paths, output, flags, old.copyotherfiles)
    elif old.infile and old.outfile and real_path(old.infile) != real_path(old.outfile):
        report = destinations.to_file(old.infile, old.outfile, flags)
    else:
        report = (destinations.as_patch if diff else destinations.in_place)(paths, flags)
        verb = "Changed"

    text = as_text(report, verb="Would change" if diff else verb)
    echo_problems(report)
    click.echo(text, nl=False, err=diff or is_piped, color=wants_colour())
    problems = "".join(f"{problem_line(report, problem)}\n" for problem in report.problems)
    old.save_report(click.unstyle(problems + text))
    click.get_current_context().exit(report.exit_code)
