"""Files that a tool wrote from a whole environment, where one pin cannot move alone."""

import re
from collections.abc import Iterator

from tfcodemod.api import Document, Finding

_HASH = re.compile(r"--hash[= ]")
_EXACT_BUILD = re.compile(r"^[ \t]*-[ \t]+(?!python=)[\w.-]+=[\w.]+=\w+", re.MULTILINE)


def unless_generated(document: Document, findings: list[Finding]) -> Iterator[Finding]:
    if findings and (locked := _HASH.search(document.text)):
        advice = "compile this file again from its input, with `tensorflow` and `tf-keras`"
        yield document.manual(locked.span(), f"hashes tie it to the old versions: {advice}")
        return
    yield from findings
    edits = [edit for finding in findings if finding.fix for edit in finding.fix.edits]
    if any("python>=" in text for text in (document.text, *(edit.text for edit in edits))):
        edited = {finding.place.line for finding in findings if finding.fix}
        builds = _EXACT_BUILD.finditer(document.text)
        left = (one for one in builds if document.source.place(one.start()).line not in edited)
        if build := next(left, None):
            advice = "keep only the packages that the project imports, without builds"
            yield document.manual(build.span(), f"exact builds are for the old Python: {advice}")
