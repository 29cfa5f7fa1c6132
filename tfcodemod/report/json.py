"""The JSON report. Fields are only ever added; `version` would mark any other change."""

import json
from typing import Any

from tfcodemod.report.table import Report
from tfcodemod.rule.finding import Aside, Finding
from tfcodemod.version import VERSION

REPORT_VERSION = 1


def as_json(report: Report) -> str:
    document = {
        "version": REPORT_VERSION,
        "tool_version": VERSION,
        "findings": [_finding(finding) for finding in report.findings],
        "baselined": report.baselined,
        "errors": [
            {"path": problem.path, "line": problem.line, "message": problem.cause}
            for problem in report.problems
        ],
        "skipped": [{"path": entry.path, "reason": entry.reason} for entry in report.skipped],
        "modules": [
            {"path": path, "era": facts.era.value, "evidence": facts.evidence}
            for path, facts in report.modules.items()
        ],
        "programs": [
            {
                "path": program.entry,
                "conversion": program.conversion.name,
                "converts": not program.stops,
                "ties": [_finding(finding) for finding in program.said(Aside.TIE)],
                "remarks": [_finding(finding) for finding in program.said(Aside.REMARK)],
            }
            for program in report.programs
        ],
    }
    return json.dumps(document, indent=2) + "\n"


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "grade": finding.grade.value,
        "path": finding.path,
        "line": finding.place.line,
        "column": finding.place.column,
        "end_line": finding.end_place.line,
        "end_column": finding.end_place.column,
        "cell": finding.place.cell,
        "message": finding.message,
        "evidence": finding.evidence,
        "doubts": [doubt._asdict() for doubt in finding.doubts],
    }
