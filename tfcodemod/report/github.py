"""GitHub Actions: annotations as workflow commands, and the job summary."""

import os
import re

from tfcodemod.errors import UserError
from tfcodemod.report.markdown import as_markdown
from tfcodemod.report.markup import visible
from tfcodemod.report.table import Report
from tfcodemod.report.wording import full_message, headline
from tfcodemod.rule.finding import Finding, Grade
from tfcodemod.source.root import repository_prefix

_SUMMARY_BYTES = 1024 * 1024  # A larger summary is dropped whole.
_SHOWN = 10  # The first of each level, in a step.
_IN_MESSAGE, _IN_PROPERTY = "%\n", "%\n:,"


def as_annotations(report: Report) -> str:
    prefix = repository_prefix(report.root)
    by_grade = {
        grade: [_annotation(it, prefix) for it in report.findings if it.grade is grade]
        for grade in Grade
    }
    errors = by_grade[Grade.MANUAL] + [
        _command("error", each.cause, title="tfcodemod", file=prefix + each.path, line=each.line)
        for each in report.problems
    ]
    warnings = by_grade[Grade.UNSAFE] + by_grade[Grade.SAFE]
    lines = [*errors, *warnings, headline(report)]
    if max(len(errors), len(warnings)) > _SHOWN:
        lines.append(f"GitHub shows {_SHOWN} annotations of a level. The job summary has the rest.")
    return "\n".join(lines) + "\n"


def add_job_summary(report: Report) -> None:
    """Outside GitHub Actions, does nothing."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "ab") as summary:
                summary.write(as_markdown(report, _SUMMARY_BYTES - summary.tell()).encode())
        except OSError as error:
            raise UserError(f"Cannot write the job summary {path}: {error.strerror}.") from None


def _annotation(finding: Finding, prefix: str) -> str:
    start, end = finding.place, finding.end_place
    # The runner takes columns only within one line.
    columns = {"col": start.column, "endColumn": end.column} if start.line == end.line else {}
    return _command(
        "error" if finding.grade is Grade.MANUAL else "warning",
        # The log shows the message alone.
        f"{prefix}{finding.path}:{start.line}: {full_message(finding)}",
        title=f"{finding.rule} ({finding.grade.value})",
        file=prefix + finding.path,
        line=start.line,
        endLine=end.line,
        **columns,
    )


def _command(level: str, message: str, **properties: object) -> str:
    pairs = (f"{name}={_escaped(str(value), _IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {','.join(pairs)}::{_escaped(message, _IN_MESSAGE)}"


def _escaped(text: str, special: str) -> str:
    return re.sub(f"[{special}]", lambda match: f"%{ord(match[0]):02X}", visible(text))
