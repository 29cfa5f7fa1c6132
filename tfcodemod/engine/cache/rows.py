"""Summaries and findings as JSON, and back."""

import dataclasses
import json
from typing import Any, NamedTuple

from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.packing import unpacked
from tfcodemod.analysis.project.summaries import Summary
from tfcodemod.analysis.values.footprint import Footprint
from tfcodemod.engine.worker import Checked, Summarised
from tfcodemod.rule.finding import Finding, Grade, Problem
from tfcodemod.rule.fix import Fix, NewFile, NewImport
from tfcodemod.source.edit import Edit, Place


def _encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=_fields).encode()


def _fields(value: Any) -> list[Any]:
    return [getattr(value, field.name) for field in dataclasses.fields(value)]


def summary_row(key: str, summary: Summary, problems: list[Problem]) -> bytes:
    """What is packed already follows the first line."""
    outline, flow, blocks = summary
    return _encoded([key, outline, problems, len(flow)]) + b"\n" + flow + blocks


def summary_in(row: bytes) -> tuple[str, Summarised]:
    head, _, rest = row.partition(b"\n")
    key, outline, problems, size = json.loads(head)
    summary = Summary(Outline(*outline), rest[:size], rest[size:])
    return key, Summarised(summary, [Problem(*problem) for problem in problems])


class Stored(NamedTuple):
    """A module's findings, with what they were made from."""

    key: str
    modules: dict[str, str]  # the digest of each other module that was read
    checked: Checked


def findings_row(key: str, modules: dict[str, str], checked: Checked) -> bytes:
    head = [key, modules, checked.findings, checked.if_proven, checked.searches, checked.files_read]
    return _encoded(head) + b"\n" + checked.footprints


def findings_in(row: bytes) -> Stored:
    head, _, footprints = row.partition(b"\n")
    key, modules, findings, if_proven, searches, files = json.loads(head)
    findings = [_finding(*fields) for fields in findings]
    if_proven = if_proven and [_finding(*fields) for fields in if_proven]
    return Stored(
        key, modules, Checked(findings, if_proven, [], modules, footprints, searches, files)
    )


def footprint_in(stored: Stored, path: str) -> Footprint | None:
    fields = unpacked(stored.checked.footprints)[path]
    return Footprint(*fields) if fields else None


def _finding(*fields: Any) -> Finding:
    path, start, end, place, end_place, line, grade, message, fix, *rest, _, _, _ = (
        fields  # The engine sets those.
    )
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
