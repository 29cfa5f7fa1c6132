"""What an environment marker asks of the Python, apart from all else that it asks."""

import re

from packaging.markers import Marker

from .._versions import table

_TEXT = r"""(?:"[^"]*"|'[^']*')"""
_OPERAND = rf"(?:{_TEXT}|[a-z][\w.]*)"
_COMPARISON = re.compile(rf"{_OPERAND}\s*(?:[=<>!~]+|\bnot\s+in\b|\bin\b)\s*{_OPERAND}")
_STRUCTURE = re.compile(r"[()]|(?:\s|\\\n)+(and|or)\b(?:\s|\\\n)*")
_ON_PYTHON = re.compile(r"python(_full)?_version")


def pythons_of_marker(marker: str) -> frozenset[str]:
    """Those of TensorFlow's Pythons on which it holds for some platform."""
    plain = marker.replace("\\\n", " ").replace("\\", "")
    # Markers have no `not`, so all that is not about Python can be taken to hold.
    on_python = _COMPARISON.sub(
        lambda found: found[0] if _ON_PYTHON.search(found[0]) else "python_version > '0'", plain
    )
    try:
        holds = Marker(on_python).evaluate
        return frozenset(
            minor
            for minor in table()["pythons"]
            if holds({"python_version": minor, "python_full_version": f"{minor}.9"})
        )
    except ValueError:
        return frozenset(table()["pythons"])


def apart_from_python(marker: str) -> str:
    """The marker without those of its `and` clauses that mention the version of Python."""
    clauses: list[str] = []
    start = depth = 0
    for token in _STRUCTURE.finditer(marker):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token[1] == "or" and not depth:
            clauses, start = [], 0
            break
        if token[1] and not depth:
            clauses.append(marker[start : token.start()])
            start = token.end()
    return " and ".join(it for it in (*clauses, marker[start:]) if not _ON_PYTHON.search(it))
