"""SARIF 2.1.0, with the properties that GitHub's code scanning asks for."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from tfcodemod.errors import FileError
from tfcodemod.report.fingerprint import fingerprinted, line_hashes
from tfcodemod.report.markup import visible
from tfcodemod.report.table import Report
from tfcodemod.report.wording import full_message
from tfcodemod.rule.finding import Finding, Grade, Problem
from tfcodemod.rule.rule import Rule
from tfcodemod.source.edit import Edit, Place
from tfcodemod.source.root import repository_prefix
from tfcodemod.source.text import Source
from tfcodemod.version import VERSION

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LONGEST_DESCRIPTION = 1024
_SOURCES_KEPT = 16

Json = dict[str, Any]
# All the edits that fix a finding, by file. None are given where edits alone cannot do it.
WholeFix = Callable[[Finding], Mapping[str, Sequence[Edit]]]


def as_sarif(report: Report, whole_fix: WholeFix, source: Callable[[str], Source]) -> str:
    prefix = repository_prefix(report.root)
    source = lru_cache(_SOURCES_KEPT)(source)
    hashes = lru_cache(_SOURCES_KEPT)(lambda path: line_hashes(source(path).data))
    indexes = {name: index for index, name in enumerate(report.rules)}
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": indexes[finding.rule],
            "level": "error" if finding.grade is Grade.MANUAL else "warning",
            "message": _message(full_message(finding)),
            "locations": [
                _location(prefix + finding.path, _region(finding.place, finding.end_place))
            ],
            "partialFingerprints": {
                "tfcodemod/v1": fingerprint,
                "primaryLocationLineHash": hashes(finding.path)(finding.place.line),
            },
            "properties": {"grade": finding.grade.value},
            **_fixes(finding, whole_fix(finding), source, prefix),
        }
        for finding, fingerprint in fingerprinted(report.findings, prefix)
    ]
    rules = [_rule(rule) for rule in report.rules.values()]
    invocation = {
        # Findings are no failure. A notification of the level `error` is one, by definition.
        "executionSuccessful": not report.problems,
        "toolExecutionNotifications": [_notification(each, prefix) for each in report.problems],
    }
    run = {
        "tool": {"driver": {"name": "tfcodemod", "version": VERSION, "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n"


def _rule(rule: Rule) -> Json:
    summary = {"text": (rule.summary or rule.name)[:_LONGEST_DESCRIPTION]}
    return {
        "id": rule.name,
        "shortDescription": summary,
        "fullDescription": summary,
        "help": dict.fromkeys(("text", "markdown"), rule.doc or rule.name),
        "properties": {"tags": [rule.group]},
    }


def _notification(problem: Problem, prefix: str) -> Json:
    location = _location(prefix + problem.path, {"startLine": problem.line})
    return {"level": "error", "message": _message(problem.cause), "locations": [location]}


def _fixes(
    finding: Finding,
    edits: Mapping[str, Sequence[Edit]],
    source: Callable[[str], Source],
    prefix: str,
) -> Json:
    try:
        changes = [
            {
                "artifactLocation": _artifact(prefix + path),
                "replacements": _replacements(source(path), edits[path]),
            }
            for path in edits
        ]
    except FileError:
        return {}  # `migrate` says why the file cannot take the edits.
    description = _message(f"Apply the {finding.grade.value} fix of {finding.rule}")
    return {"fixes": [{"description": description, "artifactChanges": changes}]} if changes else {}


def _replacements(source: Source, edits: Sequence[Edit]) -> list[Json]:
    """Edits that touch are joined, so that no reader can put them in another order."""
    joined: list[tuple[Place, Place, str]] = []
    for start, end, text in source.replacements(edits):
        if joined and joined[-1][1] == start:
            start, _, before = joined.pop()
            text = before + text
        joined.append((start, end, text))
    return [
        {"deletedRegion": _region(start, end), "insertedContent": {"text": text}}
        for start, end, text in joined
    ]


def _message(text: str) -> Json:
    """Braces mark placeholders, and `[text](target)` is a link, even in plain text."""
    text = re.sub(r"[{}]", r"\g<0>\g<0>", visible(text))
    return {"text": re.sub(r"[][]", r"\\\g<0>", text) if "](" in text else text}


def _location(path: str, region: Json) -> Json:
    return {"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}


def _artifact(path: str) -> Json:
    return {"uri": quote(os.fsencode(path)), "uriBaseId": "%SRCROOT%"}


def _region(start: Place, end: Place) -> Json:
    return {
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    }
