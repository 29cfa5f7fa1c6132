"""One self-contained page, for someone who has to plan or approve a migration."""

import base64
import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import jinja2

from tfcodemod.report.markup import split_code, visible
from tfcodemod.report.side_by_side import Pair, side_by_side
from tfcodemod.report.table import Report
from tfcodemod.report.text import counted
from tfcodemod.report.wording import headline, packages_needed, remarks
from tfcodemod.rule.finding import Finding, Grade
from tfcodemod.source.read import read_source
from tfcodemod.source.text import Source
from tfcodemod.version import VERSION

_PAGE = Path(__file__).parent / "page"
_LABELS = {"safe": "Automatic", "unsafe": "To review", "manual": "By hand"}
_LONGEST_PREVIEW = 2000


class Row(NamedTuple):
    finding: Finding
    work: str  # The grade, unless a safe fix cannot be applied as things stand.
    preview: list[Pair]  # What a fix would do that is not in the file's diff.


@dataclass
class File:
    path: str
    rows: list[Row] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    hunks: list[list[Pair]] = field(default_factory=list)
    is_new: bool = False


def as_html(report: Report, source: Callable[[str], Source]) -> str:
    """`report.findings` are all at their old places; `fixed` and `changes` are what could be."""
    files = sorted(_files(report, source), key=lambda file: (*_urgency(file.counts), file.path))
    rules: dict[str, Counter[str]] = {}
    for row in (row for file in files for row in file.rows):
        rules.setdefault(row.finding.rule, Counter())[row.work] += 1
    script = (_PAGE / "page.js").read_text("utf-8")
    return _template().render(
        report=report,
        files=files,
        rules=sorted(rules.items(), key=lambda item: (*_urgency(item[1]), item[0])),
        totals=sum(rules.values(), Counter[str]()),
        labels=_LABELS,
        headline=headline(report),
        remarks=list(remarks(report)),
        packages=packages_needed(report.fixed),
        version=VERSION,
        style=(_PAGE / "page.css").read_text("utf-8"),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _urgency(counts: Counter[str]) -> list[int]:
    return [-counts[work] for work in reversed(_LABELS)]


def _files(report: Report, source: Callable[[str], Source]) -> list[File]:
    fixed = set(report.fixed)
    files: dict[str, File] = {}
    text = ""
    for finding in sorted(report.findings, key=lambda finding: finding.order):
        if finding.path not in files:
            files[finding.path] = File(finding.path)
            text = source(finding.path).unmasked_text
        waits = finding.fix and finding not in fixed
        work = Grade.UNSAFE if waits else finding.grade
        files[finding.path].rows.append(
            Row(finding, work.value, _preview(finding, text) if waits else [])
        )
        files[finding.path].counts[work.value] += 1
    for path, old, new in report.changes:
        file = files.setdefault(path, File(path))
        file.is_new = old is None
        before, after = (
            read_source(path, data).unmasked_text if data else "" for data in (old, new)
        )
        file.hunks = side_by_side(before, after)
    return list(files.values())


def _preview(finding: Finding, text: str) -> list[Pair]:
    """The lines that the fix changes in the finding's own file, imports aside."""
    own = (edit for edit in (finding.fix.edits if finding.fix else ()) if edit.path == finding.path)
    edits = sorted(own, key=lambda edit: (edit.start, edit.end, edit.rank))
    if not edits:
        return []
    start = text.rfind("\n", 0, edits[0].start) + 1
    end = text.find("\n", edits[-1].end) % (len(text) + 1)
    if end - start > _LONGEST_PREVIEW:
        return []
    pieces, done = [], start
    for edit in edits:
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    hunks = side_by_side(text[start:end], "".join(pieces) + text[done:end])
    return [pair for hunk in hunks for pair in hunk]


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    environment.filters |= {"counted": counted, "split_code": split_code}
    return environment.get_template("page.html")
