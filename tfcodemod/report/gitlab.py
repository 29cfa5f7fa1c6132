"""GitLab's Code Quality report."""

import json
from typing import Any

from tfcodemod.report.fingerprint import digest, fingerprinted
from tfcodemod.report.markup import visible
from tfcodemod.report.table import Report
from tfcodemod.report.wording import full_message
from tfcodemod.rule.finding import Grade
from tfcodemod.source.root import repository_prefix

_SEVERITIES = {Grade.SAFE: "minor", Grade.UNSAFE: "major", Grade.MANUAL: "critical"}


def as_code_quality(report: Report) -> str:
    prefix = repository_prefix(report.root)

    def described(path: str, line: int, text: str) -> dict[str, Any]:
        location = {"path": visible(prefix + path), "lines": {"begin": line}}
        return {"description": visible(text), "location": location}

    issues = [
        {
            "check_name": "tfcodemod-error",
            "severity": "blocker",
            "fingerprint": digest(prefix + problem.path, problem.cause),
            **described(problem.path, problem.line, problem.cause),
        }
        for problem in report.problems
    ]
    issues += [
        {
            "check_name": finding.rule,
            "severity": _SEVERITIES[finding.grade],
            "fingerprint": fingerprint,
            **described(finding.path, finding.place.line, full_message(finding)),
        }
        for finding, fingerprint in fingerprinted(report.findings, prefix)
    ]
    return json.dumps(issues, indent=2) + "\n"
