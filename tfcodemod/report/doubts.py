"""Words for the findings that rest on hints: which programs, which hints, and the flag for each."""

import posixpath
import shlex
from collections.abc import Iterator

from tfcodemod.report.table import Report

_MOST_LISTED = 8
_MOST_NAMED = 3


def doubt_lines(report: Report) -> Iterator[str]:
    """Text between backticks is code. The first line is a heading for the others."""
    doubts = sorted({doubt for finding in report.findings for doubt in finding.doubts})
    if not doubts:
        return
    yield "Only hints show what these were written for, so the fixes that depend on it are unsafe:"
    by_answer: dict[tuple[str, str], dict[str, list[str]]] = {}
    for program, hints, supposed, otherwise in doubts:
        by_answer.setdefault((supposed, otherwise), {}).setdefault(hints, []).append(program)
    for (supposed, otherwise), by_hints in by_answer.items():
        for hints, programs in list(by_hints.items())[:_MOST_LISTED]:
            yield f"{_named(programs)}: {hints}."
        if rest := [path for each in list(by_hints.values())[_MOST_LISTED:] for path in each]:
            yield f"{_named(rest)}: other hints, which each finding gives."
        every = [path for programs in by_hints.values() for path in programs]
        place = posixpath.commonpath(every) if len(report.modules) > 1 else ""
        yield f"If so, pass {_flag(place, supposed)}; if not, {_flag(place, otherwise)}."


def _flag(place: str, value: str) -> str:
    return f"`--from {shlex.quote(f'{place}={value}') if place else value}`"


def _named(paths: list[str]) -> str:
    rest = len(paths) - _MOST_NAMED
    return ", ".join(f"`{path}`" for path in paths[:_MOST_NAMED]) + f" and {rest} more" * (rest > 0)
