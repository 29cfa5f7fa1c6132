"""`check --format`: gives each format what it needs of the run."""

import dataclasses

import click

from tfcodemod.cli.options import echo_problems, wants_colour
from tfcodemod.engine.migration import migrated
from tfcodemod.engine.run import Run
from tfcodemod.engine.selection import with_needs_met
from tfcodemod.engine.stages.edits import collisions, edits_by_file
from tfcodemod.report.github import add_job_summary, as_annotations
from tfcodemod.report.gitlab import as_code_quality
from tfcodemod.report.json import as_json
from tfcodemod.report.markdown import as_markdown
from tfcodemod.report.sarif import as_sarif
from tfcodemod.report.table import Report
from tfcodemod.report.text import as_text
from tfcodemod.rule.finding import Finding
from tfcodemod.source.edit import Edit

FORMATS = ("text", "json", "sarif", "github", "gitlab", "markdown", "html")
_MOST_FIXES_IN_ONE = 20


def echo_report(run: Run, report: Report, form: str) -> Report:
    """Returns the report as shown: trying the fixes for the page can bring out more errors."""
    if form == "html":
        report = _with_changes(run, report)
    if form == "github":
        add_job_summary(report)
    else:
        echo_problems(report)
    if form == "text":
        click.echo(as_text(report), nl=False, color=wants_colour())
    else:
        # Other programs read these, and expect UTF-8 whatever the locale.
        click.echo(_rendered(run, report, form).encode(), nl=False)
    return report


def _rendered(run: Run, report: Report, form: str) -> str:
    if form == "html":
        from tfcodemod.report.html import as_html  # Slow to import.

        return as_html(report, run.source)
    if form == "sarif":
        return as_sarif(report, lambda finding: _whole_fix(run, finding), run.source)
    plain = {
        "json": as_json,
        "github": as_annotations,
        "gitlab": as_code_quality,
        "markdown": as_markdown,
    }
    return plain[form](report)


def _with_changes(run: Run, report: Report) -> Report:
    automatic = set(run.automatic).intersection(report.findings)
    outcome = migrated(run, run.providers.with_needs(automatic, on_demand_only=False))
    problems = sorted({*report.problems, *outcome.problems})
    return dataclasses.replace(
        report, fixed=outcome.applied, changes=outcome.changes, problems=problems
    )


def _whole_fix(run: Run, finding: Finding) -> dict[str, list[Edit]]:
    """The edits of a fix and of all that it needs, where they are few and need no new file."""
    group = [finding]
    for member in group:
        group += {each: None for each in run.providers.needed_by(member) if each not in group}
        if not member.fix or member.fix.files or len(group) > _MOST_FIXES_IN_ONE:
            return {}
    is_whole = len(with_needs_met(group)) == len(group) and not collisions(group)
    return edits_by_file(group) if is_whole else {}
