"""Takes some programs through a conversion's stages, and collects all that stops them."""

import ast
import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence

from tfcodemod.analysis.project.outline import converted_mark
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.engine.catalogue import Catalogue, conversion_stages
from tfcodemod.engine.dispatch import run_step, stop_at
from tfcodemod.engine.reading import Reading
from tfcodemod.engine.selection import Providers
from tfcodemod.engine.stages.draft import Draft
from tfcodemod.engine.stages.edits import collisions
from tfcodemod.engine.stages.matching import matched
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding, Grade, Problem
from tfcodemod.rule.support import SUPPORT_KEY
from tfcodemod.rule.target import CONVERSION, Conversion

Programs = Mapping[str, Sequence[str]]  # by entry point, all of its modules
_COLLIDES = "another change to this text is in its way"
_MOST_PASSES = 30  # in one stage; a call nested in another can take a pass of its own


class Attempt:
    """Its findings have their places in the text that it starts from."""

    def __init__(self, reading: Reading, conversion: Conversion, programs: Programs) -> None:
        self.draft = Draft(reading)
        self.applied: list[Finding] = []
        self.stops: list[Finding] = []
        self.asides: list[Finding] = []
        self.unsound: list[Finding] = []  # the modules that do not come out whole
        self._reading, self._conversion, self._programs = reading, conversion, programs
        self._read: dict[str, int] = {}
        self._provided: set[str] = set()
        every = {path for modules in programs.values() for path in modules}
        facts = reading.project.facts
        self._modules = sorted(path for path in every if not facts[path].signs & Sign.CONVERTED)
        reading.read_anew({}, True)
        for number, stage in enumerate(conversion_stages(conversion.name)):
            self._go_through(number, stage)
        self._validate()
        reading.read_anew({}, True)

    def mark(self, paths: Collection[str]) -> None:
        """Later runs leave a module with this comment alone, whatever its pins or `--from` say."""
        marks = []
        for path in paths:
            module = self._reading.module(path, self._data(path))
            mark = converted_mark(self._conversion.name)
            body = module.tree.root.body[bool(ast.get_docstring(module.tree.root)) :]
            if body and module.starts_line(body[0]):
                marks.append(module.safe((0, 0), "", module.lines_before(body[0], mark)))
            else:
                gap = "" if module.text.endswith("\n") or not module.text else "\n"
                marks.append(
                    module.safe((0, 0), "", module.insert(len(module.text), f"{gap}{mark}\n"))
                )
        self.draft.write(marks)

    def _go_through(self, number: int, stage: Catalogue) -> None:
        found = self._found(number, stage, self._modules)
        self.asides += self.draft.all_in_users_text(f for f in found if f.aside)
        self._stop(f for f in found if not (f.aside or self._is_fix(f)))
        fixes = [finding for finding in found if self._is_fix(finding)]
        wanted = (finding for finding in fixes if not finding.on_demand)
        waiting = self._with_needs_met(Providers(fixes).with_needs(wanted, on_demand_only=True))
        made: list[tuple[Finding, int]] = []  # each with the version of the text that it was in
        for _ in range(_MOST_PASSES):
            versions = {path: self.draft.version(path) for path in self._modules}
            colliding = collisions(waiting)
            fitting = [finding for finding in waiting if finding not in colliding]
            made += [(finding, versions.get(finding.path, 0)) for finding in fitting]
            self.applied += self.draft.all_in_users_text(fitting)
            self.draft.write(fitting)
            waiting = [finding for finding in waiting if finding in colliding]
            if not (fitting and waiting):
                break
            # A rule does not act on what it wrote itself.
            done = {_moved(finding, version, self.draft).order for finding, version in made}
            again = self._found(number, stage, {finding.path for finding in waiting})
            fixes = [f for f in again if self._is_fix(f) and f.order not in done]
            waiting = self._found_again(waiting, fixes, versions)
        self._stop(_stopping(finding, _COLLIDES) for finding in waiting)

    def _found_again(
        self, waiting: Sequence[Finding], found: Sequence[Finding], versions: dict[str, int]
    ) -> list[Finding]:
        draft, again = self.draft, []
        for path in sorted({finding.path for finding in waiting}):
            moved = [_moved(f, versions[path], draft) for f in waiting if f.path == path]
            pairs = matched(
                {f: (f.start, f.end) for f in moved}, [f for f in found if f.path == path]
            )
            again += list(pairs)
            for lost in set(moved).difference(pairs.values()):
                if carried := draft.carried(lost, versions):
                    again.append(carried)
                elif not draft.has_rewritten(lost, versions):
                    self._stop([_stopping(lost, _COLLIDES)])
        return sorted(again, key=lambda finding: finding.order)

    def _found(self, number: int, stage: Catalogue, paths: Collection[str]) -> list[Finding]:
        reading, draft = self._reading, self.draft
        stale = [path for path in self._modules if draft.version(path) > self._read.get(path, 0)]
        self._read.update({path: draft.version(path) for path in stale})
        reading.read_anew({path: draft.contents[path] for path in stale}, False)
        tasks = {path: (self._data(path), self._conversion.name, number) for path in sorted(paths)}
        found = [
            f for each in reading.spread("Converting", "convert", tasks).values() for f in each
        ]
        for rule, check in stage.subscribers("project"):
            project = reading.as_project(tuple(found), draft.contents)
            project = dataclasses.replace(project, converting=self._programs)
            found += run_step(rule, check, project)
        return found

    def _is_fix(self, finding: Finding) -> bool:
        is_allowed = finding.grade is Grade.SAFE or self._reading.settings.unsafe
        return finding.fix is not None and is_allowed

    def _with_needs_met(self, fixes: list[Finding]) -> list[Finding]:
        """Support modules are copied once the conversions are over."""
        self._provided.update(key for f in fixes if f.fix for key in f.fix.provides)
        for finding in fixes:
            for key in finding.fix.needs if finding.fix else ():
                if key not in self._provided and not key.startswith(SUPPORT_KEY):
                    self._stop([_stopping(finding, "a change that it needs cannot be made")])
        return fixes

    def _validate(self) -> None:
        changes = (it for it in self.draft.changes() if it.path in self._reading.project.outlines)
        tasks = {path: (old, new) for path, old, new in changes}
        unsound = self._reading.spread("Validating", "validate", tasks).values()
        problems: list[Problem] = [*self.draft.failures, *filter(None, unsound)]
        self.unsound = [
            stop_at(Document(self._reading.source(it.path)), CONVERSION, it.cause)
            for it in problems
        ]

    def _stop(self, findings: Iterable[Finding]) -> None:
        stops = (dataclasses.replace(f, grade=Grade.MANUAL, fix=None) for f in findings)
        self.stops += self.draft.all_in_users_text(stops)

    def _data(self, path: str) -> bytes:
        return self.draft.contents.get(path, self._reading.data(path))


def _moved(finding: Finding, version: int, draft: Draft) -> Finding:
    start, end = draft.span_now(finding.path, (finding.start, finding.end), version)
    return dataclasses.replace(finding, start=start, end=end)


def _stopping(finding: Finding, why: str) -> Finding:
    return dataclasses.replace(finding, message=f"{finding.message}; but {why}")
