"""Turns chosen findings into new contents for files. Nothing is written here."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tfcodemod.engine.edits import collisions, edits_by_file, shifted
from tfcodemod.engine.run import Run
from tfcodemod.engine.selection import with_needs_met
from tfcodemod.errors import FileError
from tfcodemod.rule.document import line_at
from tfcodemod.rule.finding import Finding, Problem
from tfcodemod.source.edit import Edit
from tfcodemod.source.read import read_source
from tfcodemod.source.write import Change

_MOST_PASSES = 5
Refusal = Callable[[str], str | None]


@dataclass
class Outcome:
    changes: list[Change] = field(default_factory=list)
    applied: list[Finding] = field(default_factory=list)
    left: list[Finding] = field(default_factory=list)  # at their places in the new text
    problems: list[Problem] = field(default_factory=list)


def apply(run: Run, chosen: Iterable[Finding], refusal: Refusal = lambda _: None) -> Outcome:
    """Applies each chosen fix whose needs are among the chosen, and validates the results.

    A file for which `refusal` gives a cause, or whose result is unsound, stays as it is, and so
    does every fix that touches it or needs one that does.
    """
    chosen = list(chosen)
    problems: list[Problem] = []
    barred: set[Finding] = set()
    while True:
        attempt = _Attempt(run, run.providers.applicable(chosen, barred))
        failures = attempt.failures(refusal)
        if not failures:
            break
        problems += failures
        failed = {problem.path for problem in failures}
        barred |= {f for f in run.findings + chosen if f.fix and f.fix.paths & failed}
    applied = set(attempt.applied)
    left = [found for found in run.findings if found not in applied and not found.on_demand]
    return Outcome(attempt.changes(), attempt.applied, attempt.moved(left), problems)


class _Attempt:
    def __init__(self, run: Run, findings: list[Finding]) -> None:
        self._run = run
        self._contents: dict[str, bytes] = {}
        self._history: dict[str, list[list[Edit]]] = {}
        self._failures: list[Problem] = []
        self._provided: set[str] = set()
        waiting = self._apply(findings)
        # Colliding fixes are found again in the new text, where they no longer collide.
        unfixed = {(found.path, found.rule, found.message) for found in waiting}
        unchosen = set(run.findings).difference(findings)
        lookalikes = [f for f in unchosen if (f.path, f.rule, f.message) in unfixed]
        for _ in range(_MOST_PASSES):
            paths = {path for path, *_ in unfixed} & self._contents.keys() & set(run.modules)
            if not paths:
                break
            found = run.recheck({path: self._contents[path] for path in sorted(paths)})
            again = [f for f in found if f.fix and (f.path, f.rule, f.message) in unfixed]
            spared = {(f.path, f.rule, f.start) for f in self.moved(lookalikes)}
            again = [f for f in again if (f.path, f.rule, f.start) not in spared]
            still = self._apply(again)
            unfixed = {(f.path, f.rule, f.message) for f in still} | {
                key for key in unfixed if key[0] not in paths
            }
        self.applied = [
            f for f in findings if f not in waiting or (f.path, f.rule, f.message) not in unfixed
        ]

    def _apply(self, findings: list[Finding]) -> set[Finding]:
        """Renders the fixes that fit together, and returns the others."""
        barred = collisions(findings)
        fitting = with_needs_met([f for f in findings if f not in barred], self._provided)
        self._provided.update(key for f in fitting if f.fix for key in f.fix.provides)
        for path, edits in edits_by_file(fitting).items():
            try:
                data = self._contents.get(path) or self._run.data(path)
                self._contents[path] = read_source(path, data).render(edits)
                self._history.setdefault(path, []).append(edits)
            except (FileError, ValueError) as error:
                self._failures.append(Problem(path, getattr(error, "line", 1), str(error)))
        for finding in fitting:
            for path, text in finding.fix.files if finding.fix else ():
                self._contents[path] = text.encode()
        return set(findings) - set(fitting)

    def _old(self, path: str) -> bytes | None:
        exists = path in self._history or self._run.exists(path)
        return self._run.data(path) if exists else None

    def changes(self) -> list[Change]:
        changes = (Change(path, self._old(path), new) for path, new in self._contents.items())
        return sorted(change for change in changes if change.old != change.new)

    def failures(self, refusal: Refusal) -> list[Problem]:
        changes = self.changes()
        refused = [Problem(path, 1, cause) for path, *_ in changes if (cause := refusal(path))]
        if self._failures or refused:
            return self._failures + refused
        modules = self._run.project.outlines
        tasks = {path: (old, new) for path, old, new in changes if path in modules}
        return [
            dataclasses.replace(problem, cause=self._blame(problem))
            for problem in self._run.spread("Validating", "validate", tasks).values()
            if problem
        ]

    def _blame(self, problem: Problem) -> str:
        rules = sorted({f.rule for f in self.applied if f.fix and problem.path in f.fix.paths})
        return f"is left as it was, because {problem.cause}. Try --ignore with: {', '.join(rules)}"

    def moved(self, findings: Sequence[Finding]) -> list[Finding]:
        by_file: dict[str, list[Finding]] = {}
        for finding in findings:
            by_file.setdefault(finding.path, []).append(finding)
        return [
            finding
            for path, found in by_file.items()
            for finding in _moved(found, self._history.get(path, ()), self._contents)
        ]


def _moved(
    findings: list[Finding], passes: Sequence[list[Edit]], contents: Mapping[str, bytes]
) -> list[Finding]:
    if not passes:
        return findings
    source = read_source(findings[0].path, contents[findings[0].path])
    old = offsets = sorted({offset for f in findings for offset in (f.start, f.end)})
    for edits in passes:
        offsets = shifted(offsets, edits)
    new = {o: min(n, len(source.text)) for o, n in zip(old, offsets, strict=True)}
    return [
        dataclasses.replace(
            finding,
            start=new[finding.start],
            end=new[finding.end],
            place=source.place(new[finding.start]),
            end_place=source.place(new[finding.end]),
            source_line=line_at(source.text, new[finding.start]),
        )
        for finding in findings
    ]
