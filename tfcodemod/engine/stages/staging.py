"""Takes the chosen fixes through a target's stages, each on the text that the last one left."""

import dataclasses
from collections.abc import Collection, Iterator, Sequence

from tfcodemod.engine.run import Run
from tfcodemod.engine.stages.draft import Draft
from tfcodemod.engine.stages.edits import collisions
from tfcodemod.engine.stages.matching import matched
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Fix

_MOST_PASSES = 8  # in one stage


class Staging:
    """Every finding that it lists has its place in the user's own text."""

    def __init__(self, run: Run, chosen: Sequence[Finding], barred: Collection[Finding]) -> None:
        self.draft = Draft(run)
        self.applied: dict[Finding, Fix] = {}  # with the fix as it was made in the end
        self.superseded: set[Finding] = set()  # by a fix that left nothing for them to do
        self.discovered: list[Finding] = []  # in the output of a fix
        self._run = run
        self._barred = {finding.order for finding in barred}
        of_modules = {finding.order for finding in run.every_finding}
        # Each fix that is still to come: as it was last found, and the versions that it fits.
        self._open = {
            f: (f, dict[str, int]()) for f in chosen if f.order in of_modules or f.is_edited
        }
        self._last = [f for f in chosen if f not in self._open and not f.on_demand]
        self._known: dict[str, list[Finding]] = {}
        for finding in run.every_finding:
            self._known.setdefault(finding.path, []).append(finding)
        self._checked: dict[str, int] = {}
        self._stages = run.catalogue.stages(run.target)
        self._stage = 0
        self._changed_in: dict[str, int] = {}  # the last stage that changed each file
        self._go_through_stages()

    def _go_through_stages(self) -> None:
        by_hand = [finding for finding in self._open if finding.is_edited]
        self._write({finding: finding for finding in by_hand})
        rules: set[str] = set()
        for number, stage in enumerate(self._stages):
            self._stage = number
            rules |= stage
            for count in range(_MOST_PASSES):
                # After the last stage, only a fix that had to wait is worth reading a module again.
                waiting = {f.path for f in self._open if f.rule in rules}
                is_done = stage is self._stages[-1] and count > 0
                self._read_again(waiting if is_done else self.draft.contents.keys())
                due = (f for f in self._open if f.rule in rules)
                if not self._write(dict(self._in_present_text(due))):
                    break
        self._finish()

    def _in_present_text(self, findings: Iterator[Finding]) -> Iterator[tuple[Finding, Finding]]:
        for finding in findings:
            if present := self.draft.carried(*self._open[finding]):
                yield finding, present

    def _write(self, ready: dict[Finding, Finding]) -> bool:
        waiting = collisions(list(ready.values()))
        fitting = {finding: now for finding, now in ready.items() if now not in waiting}
        self.draft.write([fitting[it] for it in sorted(fitting, key=lambda finding: finding.order)])
        for finding, now in fitting.items():
            self.applied[finding] = now.fix or Fix()
            self._changed_in.update(dict.fromkeys(self.applied[finding].paths, self._stage))
            del self._open[finding]
        return bool(fitting)

    def _read_again(self, paths: Collection[str]) -> None:
        draft, modules = self.draft, self._run.project.outlines
        stale = [
            p for p in sorted(paths) if p in modules and draft.version(p) > self._checked.get(p, 0)
        ]
        if not stale:
            return
        chosen: dict[str, list[Finding]] = {}
        for finding in self._open:
            chosen.setdefault(finding.path, []).append(finding)
        rules = {p: self._still_to_come(p) | {f.rule for f in chosen.get(p, ())} for p in stale}
        contents = {path: draft.contents[path] for path in stale}
        found = self._run.recheck(contents, rules, not self._checked)
        self._checked.update({path: draft.version(path) for path in stale})
        versions = {path: draft.version(path) for path in draft.contents}
        for path, findings in found.items():
            self._take(path, findings, chosen.get(path, []), versions)

    def _still_to_come(self, path: str) -> set[str]:
        """A stage's output is not its input: Python 2's rules must not read Python 3's `keys()`."""
        return set().union(*self._stages[self._changed_in[path] + 1 :])

    def _take(
        self, path: str, found: list[Finding], chosen: list[Finding], versions: dict[str, int]
    ) -> None:
        draft, known = self.draft, self._known.setdefault(path, [])
        same = {finding.order for finding in chosen}
        earlier = [*chosen, *(finding for finding in known if finding.order not in same)]
        pairs = matched({f: draft.span_now(path, (f.start, f.end)) for f in earlier}, found)
        for now, finding in list(pairs.items()):
            if finding in self._open and now.fix:
                self._open[finding] = now, versions
            elif now.fix and not finding.fix and now.message != finding.message:
                self.superseded.add(pairs.pop(now))  # An earlier fix has made it fixable.
        for finding in set(chosen).difference(pairs.values()):
            if draft.has_rewritten(*self._open[finding]):
                self.superseded.add(finding)
                del self._open[finding]
        later = self._still_to_come(path)
        new = [f for f in found if f not in pairs and f.rule in later and not f.needs_a_note]
        for now, placed in zip(new, draft.in_users_text(path, new), strict=True):
            finding = dataclasses.replace(placed, is_follow_up=True)
            known.append(finding)
            self.discovered.append(finding)
            is_wanted = finding.rule in self._run.selected and self._run.is_automatic(finding)
            if is_wanted and finding.order not in self._barred:
                self._open[finding] = now, versions

    def _finish(self) -> None:
        """The rules for the whole project come last, since they serve what the others need."""
        run = self._run
        made = [dataclasses.replace(finding, fix=fix) for finding, fix in self.applied.items()]
        providers, last = run.providers, {finding: finding for finding in self._last}
        if not _demands(made) <= _demands(run.every_finding):
            again = {f.order: f for f in run.project_findings([*run.every_finding, *made])}
            providers = run.providers_among(again.values())
            last = {finding: again.get(finding.order, finding) for finding in last}
        done = {f.order for f in (*self.applied, *self._open, *self.superseded)} | self._barred
        for finding in providers.with_needs([*made, *last.values()], on_demand_only=True):
            if finding.on_demand and finding.order not in done:
                last[finding] = finding
        self._open.update({finding: (now, {}) for finding, now in last.items()})
        for _ in range(_MOST_PASSES):
            if not self._write(dict(self._in_present_text(f for f in last if f in self._open))):
                break

    @property
    def unmet(self) -> list[Finding]:
        """The fixes that were applied, although one that they need was not in the end."""
        fixes = [*self.applied.values(), *(f.fix for f in self.superseded if f.fix)]
        provided = {key for fix in fixes for key in fix.provides}
        return [f for f, fix in self.applied.items() if not provided.issuperset(fix.needs)]


def _demands(findings: Sequence[Finding]) -> set[tuple[str, str]]:
    return {(f.path, key) for f in findings if f.fix for key in (*f.fix.needs, *f.fix.wants)}
