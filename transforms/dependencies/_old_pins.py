"""Finds an old TensorFlow or Keras in any text that asks for one, to report what is not moved."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tfcodemod.api import Document, Finding, Span

_BUILDS = (
    "cpu|gpu|base|mkl|eigen|macos|macosx|rocm|directml|intel|aarch64|aws|avx512|serving[-_]api"
)
_NAME = (
    r"(?:(?<![\w.-])|(?<=dependencies\.))"
    rf"(?P<name>(?:(?:intel|nvidia)[-_])?(?:tensorflow|tf[-_]nightly)(?:[-_](?:{_BUILDS}))*"
    r"(?:-2[.-]0-preview)?|keras(?:[-_](?:gpu|base|nightly))?)(?![a-z_])(?:\[[\w, -]*\])?"
)
_GAP = r"(?:[ \t]|\\\n)*"
_NUMBER = r"\d(?:[\w.*+]|\\\n)*"
_CLAUSE = rf"(?:[=<>!~]=?=?|\^)?{_GAP}{_NUMBER}"
_VERSIONS = rf"(?P<versions>{_CLAUSE}(?:{_GAP}(?:,|\|\|?){_GAP}(?=[=<>!~^]|\d\.){_CLAUSE})*)"
_KEY = r"""["']?[ \t]*[=:][ \t]*"""

_LOCKED = (
    rf"""{_NAME}["']?\]?\n[ \t]*version{_KEY}["']?{_VERSIONS}""",  # a table of TOML or YAML
    rf"""{_NAME}{_KEY}[\[\s]*\{{[^{{}}]*?\bversion{_KEY}["']{_VERSIONS}""",  # inline, or JSON
    rf"{_NAME}-(?P<versions>\d[\w.]*?)(?:[-+%][\w.+%-]{{1,99}})?\.(?:whl|tar\.\w+|conda|zip)\b",
)
_ASKED = (
    rf"{_NAME}{_GAP}\(?(?=[=<>!~]){_VERSIONS}",  # pip and conda
    rf"""{_NAME}{_KEY}["']{_VERSIONS}""",  # Poetry, Pipenv and Pixi
    # conda's recipes
    rf"""(?:^[ \t-]*|["']){_NAME}[ \t]+(?=\d\.){_VERSIONS}(?=(?: \w+)?[ \t]*(?:["'#]|$))""",
    rf"{_NAME}(?:\.git)?(?:@|/archive/(?:refs/tags/)?|[/:][ \t]?)[vr]?(?=\d\.){_VERSIONS}",  # a tag
    rf"""\b(?P<name>tf|tensorflow|keras)[_-]?(?:version|ver){_KEY}[\["']*(?=\d\.){_VERSIONS}""",
    # Its last release only raises an error.
    r"""(?:^[ \t-]*|\binstall\b[^\n;&|]{0,400}?[ "']|["']|::)"""
    r"(?P<name>tensorflow[-_]gpu)(?![\w/:-])(?P<versions>)",
)
_COMMENT = re.compile(r"(?:^|[ \t])#|^[ \t]*(?:;|(?i:rem)\b)")
_MENTION = re.compile(r"(?i)tensorflow|keras|tf[-_]?(?:nightly|ver)")
_LONGEST_LINE = 1000
_ADVICE = "ask for `tensorflow` and `tf-keras` instead"


class OldPin(NamedTuple):
    span: Span
    spelled: str


def old_pins_in(text: str, offset: int = 0, *, is_lock: bool = False) -> list[OldPin]:
    """Those outside comments. A lock file also lists what its packages would accept."""
    forms = _LOCKED if is_lock else _LOCKED + _ASKED
    found: dict[int, OldPin] = {}
    for form in forms if _MENTION.search(text) else ():
        for match in filter(_is_old, re.finditer(form, text, re.IGNORECASE | re.MULTILINE)):
            start, end = match.span("name")
            if not _COMMENT.search(text[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2]):
                versions = "".join(match["versions"].replace("\\\n", "").split())
                spelled = f"{match['name']}{' ' * versions[:1].isdigit()}{versions}"
                found.setdefault(start, OldPin((offset + start, offset + end), spelled))
    return sorted(found.values())


def _is_old(match: re.Match[str]) -> bool:
    if not match["versions"]:
        return True
    first_current = "3" if match["name"].lower().startswith("keras") else "2.16"
    from ._versions import lenient_specifier, reaches  # `packaging` is slow to import.

    versions = lenient_specifier(match["versions"].replace("\\\n", ""))
    return versions is None or not reaches(versions, first_current)


def reports(
    document: Document, pins: Iterable[OldPin], known: Iterable[Finding], advice: str = _ADVICE
) -> Iterator[Finding]:
    """For each pin that no `known` finding is about."""
    covered: set[int] = set()
    for found in known:
        covered.update(range(found.start, found.end))
        covered.update(*(range(it.start, it.end) for it in (found.fix.edits if found.fix else ())))
    for span, spelled in pins:
        if span[0] not in covered:
            yield document.manual(span, f"`{spelled}` cannot run migrated code: {advice}")
