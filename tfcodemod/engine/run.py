"""One run over a project: discover, summarise, link, and check."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tfcodemod.analysis.project.facts import OUTWEIGHED, REMEMBERED, Doubt
from tfcodemod.engine.catalogue import built_in_rules
from tfcodemod.engine.dispatch import run_check
from tfcodemod.engine.doubts import graded, reconciled
from tfcodemod.engine.pending.recall import Memory
from tfcodemod.engine.reading import Progress, Reading
from tfcodemod.engine.selection import Providers
from tfcodemod.engine.settings import Settings, stored_origins
from tfcodemod.engine.worker import Checked
from tfcodemod.errors import FileError
from tfcodemod.knowledge.eras.linking import Readings, link
from tfcodemod.knowledge.eras.stated import Origin, Stated
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding, Grade, Problem
from tfcodemod.rule.project import Project
from tfcodemod.rule.suppression import Suppressions

if TYPE_CHECKING:
    from tfcodemod.engine.cache.keys import Cache

# A smaller project is checked sooner than a cache is opened.
LEAST_BYTES_CACHED = 50_000


class Run(Reading):
    """Use it in a `with` block, which analyses the project. It writes nothing.

    The whole project is read for facts; findings are those in `paths`.
    """

    def __init__(
        self,
        root: Path,
        paths: Sequence[str | Path],
        settings: Settings,
        progress: Progress = lambda *_: None,
        overlay: Mapping[str, bytes | None] | None = None,
        *,
        fills_cache: bool = True,
    ) -> None:
        super().__init__(root, paths, settings, progress, overlay or {})
        self.findings: list[Finding] = []
        self.passed_over: list[Finding] = []  # of the postponed rules
        self.every_finding: list[Finding] = []  # of the modules, whether it counts or not
        self.providers: Providers
        self._fills_cache = fills_cache
        self._ignored = set(self.catalogue.expand(settings.ignore))
        self.selected = self._selected_by(settings)
        # The rules that only this run's options leave out.
        self.postponed = self._selected_by(settings.stored or Settings()) - self.selected
        self._stored_origins = stored_origins(root, self.files)
        self.origins = [*settings.stated, *self._stored_origins]
        self.memory = Memory(self, Stated(self.origins))

    def __enter__(self) -> "Run":
        try:
            self._analyse()
        except BaseException:
            self.end_workers()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.end_workers()

    def end_workers(self) -> None:
        """Frees their memory. Further work starts new ones."""
        self._pool.close()

    @property
    def automatic(self) -> list[Finding]:
        """The findings that `migrate` fixes."""
        return list(filter(self.is_automatic, self.findings))

    def is_automatic(self, finding: Finding) -> bool:
        return finding.grade is Grade.SAFE or (self.settings.unsafe and finding.fix is not None)

    def recheck(
        self, contents: Mapping[str, bytes], rules: Mapping[str, set[str]], is_first: bool
    ) -> dict[str, list[Finding]]:
        """The findings of each module's `rules` in its new contents. See `read_anew`."""
        changed = self.read_anew(contents, is_first)
        tasks = {path: (contents[path], False, frozenset(rules[path])) for path in changed}
        checked = self.spread("Checking", "check", tasks)
        return {path: graded(self._reconciled(path, each)) for path, each in checked.items()}

    def readings_before_and_after(self, contents: Mapping[str, bytes]) -> tuple[Readings, Readings]:
        """What later runs would find. Of `--from`, they know what it said of this run's paths."""
        said = [
            Origin(path or named.strip("."), value)
            for path, value in self.settings.stated
            for named in sorted(self.named)
        ]
        modules = {path: data for path, data in contents.items() if path in self._summaries}
        after = self.project.with_summaries(self._summarised(modules))
        records = self.records(list(self._summaries), contents)
        return (
            self._linked(Stated([*said, *self._stored_origins])) if said else self.readings,
            link(after, records, Stated(self._stored_origins)),
        )

    def project_findings(self, findings: Sequence[Finding]) -> list[Finding]:
        """Of the rules that run once, after those that made `findings`."""
        self.read_anew({}, True)
        found: list[Finding] = []
        for rule, check in self.catalogue.subscribers("project"):
            earlier = [f for f in (*findings, *found) if f.rule not in self._ignored]
            try:
                supposed = run_check(rule, check, self._as_project(earlier, is_proven=False))
                if supposed and self.readings.proven != self.readings.supposed:
                    proven = run_check(rule, check, self._as_project(earlier, is_proven=True))
                    supposed = reconciled(supposed, proven, self._doubts_near, keeps_proven=False)
            except FileError as error:
                self.problems += [Problem(".", 1, error.cause)] * (rule.name not in self._ignored)
                continue
            found += self._unsilenced(f for f in supposed if f.path in self.targets or f.on_demand)
        return found

    def _selected_by(self, settings: Settings) -> set[str]:
        selected = set(self.catalogue.expand(settings.select)) or set(self.catalogue.rules)
        return selected.difference(self.catalogue.expand(settings.ignore))

    def _analyse(self) -> None:
        contents = self.read_modules()
        cache = self._cache_for(contents)
        summarised = self._summarise(contents, cache.summaries() if cache else {})
        self._link(self._linked(Stated(self.origins)))
        if cache:
            cache.link(self.project, self.readings, summarised, self._records.pins)
        self.modules = [path for path in self._summaries if path in self.targets]
        checked = cache.findings(self.modules) if cache else {}
        is_saved = bool(cache) and self._fills_cache
        tasks = {p: (contents[p], is_saved) for p in self.modules if p not in checked}
        fresh: dict[str, Checked] = self.spread("Checking", "check", tasks)
        if cache and is_saved:
            cache.save(fresh)
        for path, result in sorted((checked | fresh).items()):
            self.every_finding += self._reconciled(path, result)
            self.problems += result.problems
        findings = self.memory.vouched(self.every_finding)
        findings += self.memory.vouched(self.project_findings(findings))
        self._choose(graded(findings + self._unsilenced(self.memory.lingering(findings))))
        self.problems = sorted(set(self.problems))

    def _cache_for(self, contents: Mapping[str, bytes]) -> "Cache | None":
        """What users' own rules depend on cannot be known, so they go without."""
        has_own_rules = len(self.catalogue.rules) > len(built_in_rules())
        is_small = sum(map(len, contents.values())) < LEAST_BYTES_CACHED
        if not self.settings.cache or has_own_rules or is_small:
            return None
        from tfcodemod.engine.cache.keys import Cache  # Slow to import.

        return Cache(self.root, contents)

    def _linked(self, stated: Stated) -> Readings:
        return self.memory.readings(super()._linked(stated))

    def _reconciled(self, path: str, checked: Checked) -> list[Finding]:
        if checked.if_proven is None:
            return checked.findings
        proven, supposed = self.readings.proven[path], self.readings.supposed[path]
        is_as_supposed = proven.era is supposed.era and REMEMBERED not in supposed.doubts
        keeps_proven = is_as_supposed and not self.settings.unsafe
        return reconciled(
            checked.findings, checked.if_proven, self._doubts_near, keeps_proven=keeps_proven
        )

    def _doubts_near(self, path: str) -> tuple[Doubt, ...]:
        """Of a module itself, or else of what it imports; for another file, of any module."""
        facts = self.readings.supposed
        if path in facts and facts[path].doubts:
            return facts[path].doubts
        near = facts[path].imports if path in facts else ()
        found = self._doubts_of(near) or self._all_doubts
        return min(found, key=lambda doubts: (bool(doubts), OUTWEIGHED in doubts), default=())

    @cached_property
    def _all_doubts(self) -> dict[tuple[Doubt, ...], None]:
        return self._doubts_of(self.readings.supposed)

    def _doubts_of(self, paths: Iterable[str]) -> dict[tuple[Doubt, ...], None]:
        """What an earlier run found is as sure as it was then."""
        doubted = ((path, self.readings.supposed[path].doubts) for path in paths)
        return dict.fromkeys(
            self.memory.doubts_in(path) if doubts == (REMEMBERED,) else doubts
            for path, doubts in doubted
            if doubts
        )

    def _as_project(self, findings: Sequence[Finding], *, is_proven: bool) -> Project:
        facts = self.project.with_facts(self.readings.proven) if is_proven else self.project
        project = self.as_project(findings)
        return dataclasses.replace(project, facts=facts, owed_packages=self.memory.packages)

    def _unsilenced(self, found: Iterable[Finding]) -> list[Finding]:
        findings, suppressions = list(found), {}
        for path in {finding.path for finding in findings} & self.targets:
            if b"tfcodemod:" in self.data(path):
                is_module = path in self._summaries
                module = self.module(path) if is_module else None
                suppressions[path] = Suppressions(module or Document(self.source(path)))
        return [
            f for f in findings if not (f.path in suppressions and suppressions[f.path].silences(f))
        ]

    def _choose(self, findings: list[Finding]) -> None:
        """Keeps the findings of the selected rules, and those that their fixes need."""
        self.providers = self.providers_among(findings)
        listed = [finding for finding in findings if not finding.on_demand]
        chosen = (finding for finding in listed if finding.rule in self.selected)
        self.findings = self.providers.with_needs(chosen, on_demand_only=False)
        shown = set(self.findings)
        self.passed_over = [f for f in listed if f.rule in self.postponed and f not in shown]

    def providers_among(self, findings: Iterable[Finding]) -> Providers:
        # A fix may create files anywhere, but edits only those that were asked for.
        return Providers(
            finding
            for finding in findings
            if finding.fix and finding.rule not in self._ignored
            if all(edit.path in self.targets for edit in finding.fix.edits)
        )
