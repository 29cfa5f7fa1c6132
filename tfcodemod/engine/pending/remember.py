"""Adds what a run leaves open to its changes, as the new content of the pending file."""

import dataclasses
from collections.abc import Mapping

from tfcodemod.analysis.project.facts import Dialect, Era, ModuleFacts
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.engine.apply import Outcome
from tfcodemod.engine.pending.file import Dated, Entry, Note, as_bytes, text_digest
from tfcodemod.engine.pending.recall import REMARK, code_at
from tfcodemod.engine.run import Run
from tfcodemod.knowledge.eras.pins import holds_pins
from tfcodemod.rule.finding import Finding
from tfcodemod.source.read import read_source
from tfcodemod.source.root import PENDING_FILE
from tfcodemod.source.write import Change

# Rules go by these, and fixes remove or add them.
_ERASABLE = (
    Sign.TF0_NAME
    | Sign.TF1_NAME
    | Sign.LEFTOVER
    | Sign.STANDALONE_KERAS
    | Sign.KERAS2
    | Sign.DISABLES_V2
    | Sign.SETS_LEGACY_KERAS
)


def with_pending(run: Run, outcome: Outcome) -> Outcome:
    """A run that changes nothing erases nothing, so it only drops what is settled."""
    contents = {change.path: change.new for change in outcome.changes if change.new is not None}
    left: dict[str, list[Finding]] = {}
    for finding in (*outcome.left, *outcome.passed_over):
        if not finding.said_once:
            left.setdefault(finding.path, []).append(finding)
    unread = {problem.path for problem in run.problems}
    entries = {
        path: entry
        for path, entry in run.memory.entries.items()
        if run.exists(path) and (path not in run.targets or path in unread or path in left)
    }
    if contents:
        for path, findings in left.items():
            entries.pop(path, None)
            if entry := _with_notes(run, contents.get(path) or run.data(path), findings):
                entries[path] = entry
        entries = _unchecked(run, contents) | entries
    entries = {
        path: it._replace(packages=()) for path, it in entries.items() if it.supposed or it.notes
    }
    for path, packages in _owed(run, outcome).items():
        entries[path] = entries.get(path, Entry(""))._replace(packages=packages)
    if entries == run.memory.entries:
        return outcome
    change = Change(PENDING_FILE, run.memory.data, as_bytes(entries) if entries else None)
    return dataclasses.replace(outcome, changes=[change, *outcome.changes])


def _owed(run: Run, outcome: Outcome) -> dict[str, tuple[str, ...]]:
    """What fixes need installed, for as long as some file of pins has not had its turn."""
    waiting = {finding.path for finding in (*outcome.left, *outcome.passed_over) if finding.fix}
    if not any(holds_pins(it) and (it not in run.targets or it in waiting) for it in run.files):
        return {}
    owed = {path: set(packages) for path, packages in run.memory.packages.items()}
    fixes = [(finding.path, finding.fix) for finding in outcome.applied if finding.fix]
    provided = {key for _, fix in fixes for key in fix.provides}
    for path, fix in fixes:
        if not provided.issuperset(fix.wants):
            owed.setdefault(path, set()).update(fix.packages)
    return {path: tuple(sorted(packages)) for path, packages in owed.items() if run.exists(path)}


def _with_notes(run: Run, data: bytes, findings: list[Finding]) -> Entry | None:
    path = findings[0].path
    facts = run.project.facts.get(path)
    if not (facts and _is_dated(facts)):
        findings = [f for f in findings if f.lingers or f.doubts or (f.fix and not facts)]
    text = read_source(path, data).text
    notes = tuple(dict.fromkeys(_note(finding, text) for finding in findings))
    dated = Dated.of(facts)._replace(doubts=()) if facts else None
    return Entry(text_digest(data), dated, None, notes) if notes else None


def _note(finding: Finding, text: str) -> Note:
    # The comments that a review adds can have moved the line.
    code, quoted = code_at(text, finding.start), finding.source_line.strip()
    return Note(
        rule=finding.rule,
        code=code if quoted in code else quoted,
        message=finding.message.removesuffix(REMARK),
        has_fix=bool(finding.fix) or finding.message.endswith(REMARK),
        doubts=finding.doubts,
        lingers=finding.lingers,
    )


def _is_dated(facts: ModuleFacts) -> bool:
    is_old_era = not facts.program_eras <= {Era.CURRENT}
    return is_old_era or facts.dialect is Dialect.PYTHON2 or bool(facts.old_libraries)


def _unchecked(run: Run, contents: Mapping[str, bytes]) -> dict[str, Entry]:
    """The modules outside the run's paths of which its changes would hide something."""
    outside = run.project.outlines.keys() - run.targets - run.memory.entries.keys()
    if not outside:
        return {}
    before, after = run.readings_before_and_after(contents)
    entries = {}
    for path in outside:
        was = before.supposed[path], before.proven[path]
        now = after.supposed[path], after.proven[path]
        if _is_dated(was[0]) and list(map(_telling, was)) != list(map(_telling, now)):
            entries[path] = Entry(text_digest(run.data(path)), Dated.of(was[0]), Dated.of(was[1]))
    return entries


def _telling(facts: ModuleFacts) -> Dated:
    signs = facts.program_signs & _ERASABLE
    return Dated.of(facts)._replace(program_signs=signs, evidence="", doubts=())
