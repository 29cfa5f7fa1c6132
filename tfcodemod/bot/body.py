"""The description of the bot's request."""

from collections.abc import Iterator, Sequence

from tfcodemod.bot.checks import Check
from tfcodemod.report import markdown
from tfcodemod.report.markup import code
from tfcodemod.report.table import Report
from tfcodemod.report.text import counted
from tfcodemod.report.wording import packages_needed
from tfcodemod.rule.finding import Grade
from tfcodemod.version import VERSION

_ROOM_FOR_THE_STAMP = 100
_HOW_IT_IS_KEPT = (
    f"tfcodemod {VERSION} rebuilds this branch when its base moves, until someone else commits to "
    "it. If you close this request, it is not opened again."
)


def description(report: Report, checks: Sequence[Check], most_bytes: int) -> str:
    """The most important comes first, since the end is cut where the host takes no more."""
    parts = [*_opening(report, checks)]
    parts += [f"\n## {check.name}\n\n{check.markdown}\n" for check in checks]
    parts += ["\n## What changed\n", *markdown.rule_table(report, report.fixed), *_warnings(report)]
    parts += ["\n## What is left\n", *markdown.notes(report)]
    parts += list(markdown.checklist(report)) or ["\nNothing that tfcodemod knows of.\n"]
    return markdown.fitted(parts, most_bytes - _ROOM_FOR_THE_STAMP)


def _opening(report: Report, checks: Sequence[Check]) -> Iterator[str]:
    fixes, files = counted(len(report.fixed), "fix"), counted(len(report.code_changes), "file")
    left = len(report.findings) + len(report.problems)
    yield f"Migrates legacy TensorFlow code to today's release, with {fixes} in {files}."
    yield f" {counted(left, 'thing')} left to do: see the checklist.\n" if left else "\n"
    if not all(check.passed for check in checks):
        yield "\n**This is a draft, because a check below did not pass.**\n"
    elif not checks:
        yield "\nThe new code has not been run. `--test` and `--verify` would do that.\n"
    yield f"\n{_HOW_IT_IS_KEPT}\n"


def _warnings(report: Report) -> Iterator[str]:
    if guesses := sum(finding.grade is Grade.UNSAFE for finding in report.fixed):
        yield f"\nApplied with `--unsafe`, so read with care: {counted(guesses, 'fix')}.\n"
    if packages := packages_needed(report.fixed):
        yield f"\nThe new code needs {', '.join(map(code, packages))}.\n"
