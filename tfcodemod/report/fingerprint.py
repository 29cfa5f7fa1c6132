"""Names for findings that stay the same when lines move or are indented."""

import hashlib
import re
import struct
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from tfcodemod.rule.finding import Finding

_HASHED = 100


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


def line_hashes(data: bytes) -> Callable[[int], str]:
    """GitHub's `primaryLocationLineHash` of a line, which its upload action compares with its own.

    That hashes the next 100 UTF-16 units but for blanks, and counts the lines that hash alike.
    """
    text = re.sub(r"\r\n?", "\n", data.decode(errors="replace"))
    text = re.sub(r"[ \t]+", "", text) + "\uffff"
    starts = [0, *(end.end() for end in re.finditer("\n", text))]
    seen: Counter[bytes] = Counter()
    counted = []
    for start in starts:
        units = text[start : start + _HASHED].encode("utf-16-le")[: 2 * _HASHED]
        seen[units] += 1
        counted.append((units, seen[units]))

    def of_line(line: int) -> str:
        units, count = counted[min(line, len(counted)) - 1]
        value = 0
        for unit in struct.unpack(f"<{_HASHED}H", units.ljust(2 * _HASHED, b"\0")):
            value = (value * 37 + unit) % 2**64
        return f"{value:x}:{count}"

    return of_line
