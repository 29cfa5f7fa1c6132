"""Summaries and findings as JSON, and back."""

import dataclasses
import json
from typing import Any

from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.project import Summary
from tfcodemod.engine.worker import Checked, Summarised
from tfcodemod.rule.finding import Finding, Grade, Problem
from tfcodemod.rule.fix import Fix, NewFile, NewImport
from tfcodemod.source.edit import Edit, Place


def _encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=_fields).encode()


def _fields(value: Any) -> list[Any]:
    return [getattr(value, field.name) for field in dataclasses.fields(value)]


def summary_row(key: str, summary: Summary, problems: list[Problem]) -> bytes:
    """The flow is JSON already, and follows on a line of its own."""
    return _encoded([key, summary.outline, problems]) + b"\n" + summary.flow.encode()


def summary_in(row: bytes) -> tuple[str, Summarised]:
    head, _, flow = row.partition(b"\n")
    key, outline, problems = json.loads(head)
    summary = Summary(Outline(*outline), flow.decode())
    return key, Summarised(summary, [Problem(*problem) for problem in problems])


def findings_row(key: str, checked: Checked) -> bytes:
    return _encoded([key, checked])


def findings_in(row: bytes) -> tuple[str, Checked]:
    key, (findings, problems, modules, searches, files) = json.loads(row)
    found = [_finding(*fields) for fields in findings]
    searched = [(relation, name, near) for relation, name, near in searches]
    return key, Checked(found, [Problem(*fields) for fields in problems], modules, searched, files)


def _finding(*fields: Any) -> Finding:
    path, start, end, place, end_place, line, grade, message, fix, *rest = fields
    places = Place(*place), Place(*end_place)
    return Finding(
        path, start, end, *places, line, Grade(grade), message, fix and _fix(*fix), *rest
    )


def _fix(edits: list[Any], imports: list[Any], files: list[Any], *keys: list[str]) -> Fix:
    return Fix(
        tuple(Edit(*edit) for edit in edits),
        tuple(NewImport(key, Edit(*edit)) for key, edit in imports),
        tuple(NewFile(*file) for file in files),
        *map(tuple, keys),
    )
