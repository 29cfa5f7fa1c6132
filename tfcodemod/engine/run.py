"""One run over a project: discover, summarise, link, and check."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfcodemod.analysis.pins import holds_pins, pins_by_folder, pins_of_notebook
from tfcodemod.analysis.project import Layout, ProjectFacts, Summary, link
from tfcodemod.analysis.support_names import support_names
from tfcodemod.engine.catalogue import built_in_rules
from tfcodemod.engine.dispatch import run_check
from tfcodemod.engine.lingering import recalled
from tfcodemod.engine.pool import Pool, Tasks
from tfcodemod.engine.selection import Providers
from tfcodemod.engine.settings import Settings
from tfcodemod.engine.worker import Checked, Summarised
from tfcodemod.errors import FileError, UserError
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding, Grade, Problem
from tfcodemod.rule.project import Project
from tfcodemod.rule.suppression import Suppressions
from tfcodemod.source.discover import discover, is_excluded, is_python
from tfcodemod.source.read import read_bytes, read_source
from tfcodemod.source.root import project_path
from tfcodemod.source.support_files import support_files
from tfcodemod.source.text import Source

if TYPE_CHECKING:
    from tfcodemod.engine.cache import Cache

# A smaller project is checked sooner than a cache is opened.
LEAST_BYTES_CACHED = 50_000
# Trees take about 50 times the size of their source. What is past this is parsed for each pass.
_MOST_BYTES_KEPT = 3_500_000
_FACTS_PER_TREE = 15  # The facts of this many files take the room of one's tree.
# Told what is being done, how many files are done, and of how many.
Progress = Callable[[str, int, int], object]


class Run:
    """Use it in a `with` block, which analyses the project. It writes nothing.

    The whole project is read for facts; findings are those in `paths`. `overlay` gives files
    other contents than they have on disk; None hides one.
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
        self.root = root
        self.settings = settings
        self.findings: list[Finding] = []
        self.problems: list[Problem] = []
        self.project: ProjectFacts
        self.providers: Providers
        self._progress = progress
        self._fills_cache = fills_cache
        self._data = {path: data for path, data in (overlay or {}).items() if data is not None}
        self._hidden = set(overlay or ()) - self._data.keys()
        self._summaries: dict[str, Summary] = {}
        jobs = settings.jobs or min(os.cpu_count() or 1, 8)
        self._pool = Pool(root, settings.rules, jobs, is_forced=bool(settings.jobs))
        self.catalogue = self._pool.local.catalogue
        self._ignored = set(self.catalogue.expand(settings.ignore))
        self._selected = set(self.catalogue.expand(settings.select)) or set(self.catalogue.rules)
        self._discover(paths)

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
        grades = {Grade.SAFE, Grade.UNSAFE} if self.settings.unsafe else {Grade.SAFE}
        return [finding for finding in self.findings if finding.grade in grades]

    def data(self, path: str) -> bytes:
        """A file's bytes, as they were when this run first read them. Raises FileError."""
        if path not in self._data:
            self._data[path] = read_bytes(self.root, path)
        return self._data[path]

    def exists(self, path: str) -> bool:
        return path not in self._hidden and os.path.lexists(self.root / path)

    def source(self, path: str) -> Source:
        return read_source(path, self.data(path))

    def spread(self, doing: str, method: str, tasks: Tasks) -> dict[str, Any]:
        """Calls a method of `Worker` for each file."""
        counts = iter(range(1, len(tasks) + 1))
        return self._pool.run(
            method, tasks, lambda: self._progress(doing, next(counts), len(tasks))
        )

    def recheck(self, contents: Mapping[str, bytes]) -> list[Finding]:
        """The findings in new contents of some modules, judged by the eras of the old ones."""
        summarised = self.spread("Reading", "summarise", {p: (d,) for p, d in contents.items()})
        changed = {path: found.summary for path, found in summarised.items() if found.summary}
        self._link(self._summaries | changed)
        checked = self.spread("Checking", "check", {path: (contents[path],) for path in changed})
        return [finding for result in checked.values() for finding in result.findings]

    def _discover(self, paths: Sequence[str | Path]) -> None:
        named = []
        for path in paths or [Path.cwd()]:
            name = project_path(self.root, path)
            if name is None:
                raise UserError(f"{path} leads outside the project at {self.root}.")
            pattern_path = f"{name}/" if os.path.isdir(path) else name
            if not (
                self.settings.force_exclude and is_excluded(pattern_path, self.settings.exclude)
            ):
                named.append(name)
        discovery = discover(self.root, self.settings.exclude, named)
        self.files = sorted({*discovery.files, *self._data} - self._hidden)
        self._ours = support_files(self.files, self.data)
        tops = set(named)
        self.targets = {path for path in self.files if _is_within(path, tops)}
        skipped = [entry for entry in discovery.skipped if _is_within(entry.path, tops)]
        self.skipped = [entry for entry in skipped if not entry.is_error]
        self.problems += [Problem(e.path, 1, e.reason) for e in skipped if e.is_error]

    def _analyse(self) -> None:
        contents = self._read(
            path
            for path in self.files
            if is_python(self.root / path, self._data.get(path)) and path not in self._ours
        )
        cache = self._cache_for(contents)
        self._summarise_and_link(contents, cache)
        self.modules = [path for path in self._summaries if path in self.targets]
        checked = cache.findings(self.modules) if cache else {}
        is_saved = bool(cache) and self._fills_cache
        tasks = {p: (*contents[p], is_saved) for p in self.modules if p not in checked}
        fresh: dict[str, Checked] = self.spread("Checking", "check", tasks)
        if cache and is_saved:
            cache.save(fresh)
        checked = dict(sorted((checked | fresh).items()))
        findings = [finding for result in checked.values() for finding in result.findings]
        self.problems += [problem for result in checked.values() for problem in result.problems]
        findings = self._with_project_findings(findings)
        noted = recalled(self.root, set(self.modules), findings, lambda p: Document(self.source(p)))
        self._choose(findings + self._unsilenced([f for f in noted if f.rule not in self._ignored]))
        self.problems = sorted(set(self.problems))

    def _cache_for(self, contents: Tasks) -> "Cache | None":
        """What users' own rules depend on cannot be known, so they go without."""
        has_own_rules = len(self.catalogue.rules) > len(built_in_rules())
        if not self.settings.cache or has_own_rules or _size_of(contents) < LEAST_BYTES_CACHED:
            return None
        from tfcodemod.engine.cache import Cache  # Slow to import.

        return Cache(self.root, contents)

    def _summarise_and_link(self, contents: Tasks, cache: "Cache | None") -> None:
        known = cache.summaries() if cache else {}
        unknown = {path: data for path, (data,) in contents.items() if path not in known}
        room = _MOST_BYTES_KEPT - _size_of(contents) // _FACTS_PER_TREE
        totals = zip(unknown.items(), accumulate(map(len, unknown.values())), strict=True)
        tasks = {path: (data, total <= room) for (path, data), total in totals}
        fresh: dict[str, Summarised] = self.spread("Reading", "summarise", tasks)
        for path, (summary, problems) in sorted((known | fresh).items()):
            self.problems += problems if path in self.targets else []
            if summary:
                self._summaries[path] = summary
        layout = self._layout()
        pins = self._pin_texts()
        self.project = link(self._summaries, layout, pins_by_folder(pins), self.settings.era)
        self._link(self._summaries)
        if cache:
            cache.link(self.project, fresh, pins)

    def _layout(self) -> Layout:
        theirs = [path for path in self.files if path not in self._ours]
        outlines = {path: summary.outline for path, summary in self._summaries.items()}
        names = support_names(self.root.name, theirs, self._ours, outlines, self.source)
        return Layout(self.root.name, theirs, sorted(self._ours), names)

    def _read(self, paths: Iterable[str]) -> Tasks:
        contents = {}
        for path in paths:
            try:
                contents[path] = (self.data(path),)
            except FileError as error:
                if path in self.targets:
                    self.problems.append(Problem(path, error.line, error.cause))
        return contents

    def _pin_texts(self) -> dict[str, str]:
        texts = {}
        for path in filter(holds_pins, self.files):
            with suppress(FileError):
                texts[path] = self.source(path).text
        for path in (path for path in self._summaries if path.endswith(".ipynb")):
            # A notebook's pins are for it alone, as if it were a folder.
            texts[f"{path}/"] = pins_of_notebook(magic.text for magic in self.source(path).magics)
        return texts

    def _link(self, summaries: Mapping[str, Summary]) -> None:
        arguments = (summaries, self.project.layout, self.project.facts)
        if summaries is self._summaries:
            self._pool.local.project = self.project
        else:
            self._pool.local.link(*arguments)
        self._pool.link(*arguments)

    def _with_project_findings(self, findings: list[Finding]) -> list[Finding]:
        findings = [finding for finding in findings if finding.rule not in self._ignored]
        project = Project(
            root=self.root,
            files=self.files,
            targets=self.targets,
            facts=self.project,
            findings=findings,
            exists=self.exists,
            source=self.source,
            module=lambda path: self._pool.local.module(path, self.data(path)),
        )
        for rule, check in self.catalogue.subscribers("project"):
            try:
                found = [] if rule.name in self._ignored else run_check(rule, check, project)
            except FileError as error:
                self.problems.append(Problem(".", 1, error.cause))
                continue
            findings += self._unsilenced(
                [f for f in found if f.path in self.targets or f.on_demand]
            )
        return findings

    def _unsilenced(self, findings: list[Finding]) -> list[Finding]:
        suppressions = {}
        for path in {finding.path for finding in findings} & self.targets:
            if b"tfcodemod:" in self.data(path):
                is_module = path in self._summaries
                module = self._pool.local.module(path, self.data(path)) if is_module else None
                suppressions[path] = Suppressions(module or Document(self.source(path)))
        return [
            f for f in findings if not (f.path in suppressions and suppressions[f.path].silences(f))
        ]

    def _choose(self, findings: list[Finding]) -> None:
        """Keeps the findings of the selected rules, and those that their fixes need."""
        # A fix may create files anywhere, but edits only those that were asked for.
        self.providers = Providers(
            finding
            for finding in findings
            if finding.fix and all(edit.path in self.targets for edit in finding.fix.edits)
        )
        chosen = (f for f in findings if f.rule in self._selected and not f.on_demand)
        self.findings = self.providers.with_needs(chosen, on_demand_only=False)


def _size_of(contents: Tasks) -> int:
    return sum(len(data) for (data,) in contents.values())


def _is_within(path: str, tops: set[str]) -> bool:
    while path and path not in tops:
        path = path.rpartition("/")[0]
    return bool(path) or "." in tops
