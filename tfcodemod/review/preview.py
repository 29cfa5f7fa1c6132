"""What a yes would change, given the answers so far."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tfcodemod.engine.edits import collisions, edits_by_file
from tfcodemod.engine.run import Run
from tfcodemod.review.session import Answer, Question, accepted_fixes
from tfcodemod.rule.finding import Finding
from tfcodemod.source.read import read_source


class Preview(NamedTuple):
    edited: dict[str, tuple[str, str]]  # By path, the text before and after.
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
        edited[path] = (_text(run, path, earlier), _text(run, path, earlier + own))
    there = _files(before)
    return Preview(edited, {p: text for p, text in _files(fresh).items() if there.get(p) != text})


def _touching(path: str, findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.fix and path in finding.fix.paths]


def _text(run: Run, path: str, findings: list[Finding]) -> str:
    waiting = collisions(findings)
    edits = edits_by_file(finding for finding in findings if finding not in waiting)
    return read_source(path, run.source(path).render(edits.get(path, ()))).unmasked_text


def _files(findings: Iterable[Finding]) -> dict[str, str]:
    return dict(file for finding in findings if finding.fix for file in finding.fix.files)
