"""Words for what the conversions made of each program. Text between backticks is code."""

from collections.abc import Callable, Iterator, Sequence

from tfcodemod.report.table import Program, Report
from tfcodemod.rule.finding import Aside, Finding

_MOST_LINES = 8


def program_lines(report: Report, shown: Callable[[str], str], *, is_done: bool) -> Iterator[str]:
    """`shown` writes a path."""
    verb = "is now" if is_done else "can become"
    for program in report.programs:
        entry, result = shown(program.entry), program.conversion.result
        if program.stops:
            yield f"{entry} stays on `compat`, stopped at {_places(program.stops, shown)}."
        else:
            yield f"{entry} {verb} {result}{_backends(program, shown)}."
    remarks = (f for it in report.programs for f in it.said(Aside.REMARK))
    for remark in {remark.order: remark for remark in remarks}.values():
        yield f"  {_places([remark], shown)}: {remark.message}"


def further_lines(report: Report) -> Iterator[str]:
    for conversion, count in report.further:
        programs = f"{count} program{'s' * (count > 1)}"
        flag = f"`--target {conversion.name}`"
        yield f"{programs} could go further, to {conversion.result}: try {flag}."


def _backends(program: Program, shown: Callable[[str], str]) -> str:
    if not program.conversion.has_backends:
        return ""
    if ties := program.said(Aside.TIE):
        return f", tied to TensorFlow at {_places(ties, shown)}"
    return ", and portable to JAX and PyTorch"


def _places(findings: Sequence[Finding], shown: Callable[[str], str]) -> str:
    lines = sorted({(finding.path, finding.place.line) for finding in findings})
    rest = len(lines) - _MOST_LINES
    listed = ", ".join(f"{shown(path)}:{line}" for path, line in lines[:_MOST_LINES])
    return listed + f" and {rest} more" * (rest > 0)
