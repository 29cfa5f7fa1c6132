"""Joins what the rules find on the supposed facts with what they find on the proven ones."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence

from tfcodemod.analysis.project.facts import Doubt
from tfcodemod.rule.finding import Finding, Grade


def reconciled(
    supposed: Iterable[Finding],
    proven: Sequence[Finding],
    doubts_at: Callable[[str], tuple[Doubt, ...]],
    *,
    keeps_proven: bool,
) -> list[Finding]:
    """What only the supposed facts give rests on their doubts.

    What only the proven ones give is for code that is not as supposed, so it goes unless the caller
    `keeps_proven`.
    """
    alike = {_key(finding): finding for finding in proven}
    found = []
    for finding in supposed:
        same = alike.pop(_key(finding), None)
        if same is None or same.grade is not finding.grade:
            found.append(dataclasses.replace(finding, doubts=doubts_at(finding.path)))
        else:
            found.append(same if keeps_proven else finding)
    doubted = {(f.rule, f.start) for f in found if f.doubts}
    rest = (f for f in alike.values() if f.grade is Grade.SAFE or (f.rule, f.start) not in doubted)
    return [*found, *rest] if keeps_proven else found


def _key(finding: Finding) -> tuple[object, ...]:
    fix = finding.fix
    written = fix and (fix.edits, fix.imports, fix.files, fix.provides)
    return finding.path, finding.rule, finding.start, finding.end, written


def graded(findings: Sequence[Finding]) -> list[Finding]:
    """A fix that rests on a doubt is unsafe, and so is one that needs such a fix."""
    findings = list(findings)
    while True:
        sure = {key for f in findings if f.fix and not f.doubts for key in f.fix.provides}
        doubted = {k: f.doubts for f in findings if f.fix for k in f.fix.provides if k not in sure}
        needy = {
            index: doubted[key]
            for index, finding in enumerate(findings if doubted else ())
            if finding.fix and not finding.doubts
            for key in finding.fix.needs
            if key in doubted
        }
        if not needy:
            return [_lowered(f) if f.doubts and f.grade is Grade.SAFE else f for f in findings]
        for index, doubts in needy.items():
            findings[index] = dataclasses.replace(findings[index], doubts=doubts)


def _lowered(finding: Finding) -> Finding:
    evidence = f"This rests on hints: {'; '.join(doubt.hints for doubt in finding.doubts)}"
    return dataclasses.replace(finding, grade=Grade.UNSAFE, evidence=evidence)
