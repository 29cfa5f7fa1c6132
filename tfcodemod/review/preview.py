"""What a yes would change, given the answers so far."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tfcodemod.engine.run import Run
from tfcodemod.engine.stages.edits import collisions, edits_by_file, shifted
from tfcodemod.review.session import Answer, Question, accepted_fixes
from tfcodemod.rule.finding import Finding
from tfcodemod.source.edit import Edit
from tfcodemod.source.read import read_source
from tfcodemod.source.text import Source


class Edited(NamedTuple):
    before: str
    after: str
    # The lines of `before`, as findings number them. Those that fixes added have no number.
    numbers: dict[int, int]


class Preview(NamedTuple):
    edited: dict[str, Edited]
    added: dict[str, str]  # Whole files.


def preview_of(run: Run, question: Question, answers: Mapping[Finding, Answer]) -> Preview:
    """Raises FileError where a file cannot take the edits."""
    before = run.providers.applicable(accepted_fixes(answers), ())
    known = set(before)
    after = run.providers.applicable([*before, question.finding, *question.needed], ())
    fresh = [finding for finding in after if finding not in known]
    edited = {}
    paths = edits_by_file(fresh)
    for path in sorted(paths, key=lambda path: (path != question.finding.path, path)):
        own = _touching(path, fresh)
        # The earlier fixes show too, unless they change the same text.
        earlier = [f for f in _touching(path, before) if not collisions([f, *own])]
        edited[path] = _edited(run.source(path), _edits(path, earlier), _edits(path, earlier + own))
    there = _files(before)
    return Preview(edited, {p: text for p, text in _files(fresh).items() if there.get(p) != text})


def _touching(path: str, findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.fix and path in finding.fix.paths]


def _edits(path: str, findings: list[Finding]) -> list[Edit]:
    waiting = collisions(findings)
    return edits_by_file(finding for finding in findings if finding not in waiting).get(path, [])


def _edited(source: Source, earlier: list[Edit], every: list[Edit]) -> Edited:
    before, after = (read_source(source.path, source.render(edits)) for edits in (earlier, every))
    numbers = {}
    if not source.is_notebook:
        starts = shifted([line.start() for line in re.finditer("(?m)^", source.text)], earlier)
        numbers = {before.place(at).line: number for number, at in enumerate(starts, start=1)}
    return Edited(before.unmasked_text, after.unmasked_text, numbers)


def _files(findings: Iterable[Finding]) -> dict[str, str]:
    return dict(file for finding in findings if finding.fix for file in finding.fix.files)
