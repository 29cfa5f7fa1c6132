"""Names for findings that stay the same when lines move or are indented."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from tfcodemod.rule.finding import Finding


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def line_digest(finding: Finding) -> str:
    return digest("".join(finding.source_line.split()))


def fingerprinted(findings: Iterable[Finding], prefix: str) -> Iterator[tuple[Finding, str]]:
    """Findings of one rule on equal lines of a file are told apart by their order."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for finding in findings:
        key = (prefix + finding.path, finding.rule, line_digest(finding))
        seen[key] += 1
        yield finding, digest(*key, seen[key])
