"""The engine's view of the old code: its migration, its era, and the findings near a line."""

import difflib
import glob
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.engine.apply import apply
from tfcodemod.engine.migration import further
from tfcodemod.engine.run import Run
from tfcodemod.engine.settings import Settings
from tfcodemod.report.wording import packages_needed
from tfcodemod.rule.finding import Finding
from tfcodemod.verify.environment.recipe import packages_for
from tfcodemod.verify.record import Site
from tfcodemod.verify.result import NearFix, Result
from tfcodemod.verify.running.sides import Code

NEAR_LINES = 3
MAX_FIXES = 6


class Migration(NamedTuple):
    project: ProjectFacts
    findings: list[Finding]
    migrated: Code
    target_packages: Sequence[str]
    fix_packages: Sequence[str]

    def packages_of(self, code: Code) -> list[str]:
        """What `code`, which need not be this migration's, needs beside TensorFlow."""
        paths = {*self.project.facts, *self.migrated.overlay, *code.overlay}
        sources = [code.bytes_of(path) or b"" for path in paths if path.endswith((".py", ".ipynb"))]
        return packages_for(sources, self.target_packages, self.fix_packages)


def migrate_in_memory(old: Code, settings: Settings) -> Migration:
    """Writes nothing, not even a cache."""
    present = {path: data for path, data in old.overlay.items() if data is not None}
    absent = [f"/{glob.escape(path)}" for path in old.overlay if path not in present]
    settings = replace(settings, exclude=(*settings.exclude, *absent), cache=False)
    with Run(old.root, [old.root], settings, overlay=present) as run:
        outcome = further(run, apply(run, run.automatic))
    changes = {change.path: change.new for change in outcome.changes}
    migrated = Code(old.root, {**old.overlay, **changes})
    packages = run.target.packages, packages_needed(outcome.applied)
    return Migration(run.project, run.findings, migrated, *packages)


def fixes_near(result: Result, findings: Sequence[Finding], old: Code, new: Code) -> list[NearFix]:
    """The findings closest to the lines that the result blames."""
    blamed = list(_old_lines(result, old, new))
    ranked = []
    for finding in findings:
        if finding.fix and not finding.fix.paths:
            continue  # It changed nothing.
        first, last = finding.place.line, finding.end_place.line
        for rank, (path, line) in enumerate(blamed):
            distance = max(first - line, line - last, 0)
            if path == finding.path and distance <= NEAR_LINES:
                fix = NearFix(path, first, finding.rule, finding.grade.value, finding.message)
                ranked.append((distance, rank, fix))
    return list(dict.fromkeys(fix for *_, fix in sorted(ranked)))[:MAX_FIXES]


def _old_lines(result: Result, old: Code, new: Code) -> Iterator[tuple[str, int]]:
    for parting in result.partings:
        if parting.old_site:
            yield parting.old_site.path, parting.old_site.line
        elif parting.site:
            yield parting.site.path, _line_before_migration(parting.site, old, new)


def _line_before_migration(site: Site, old: Code, new: Code) -> int:
    before, after = ((code.bytes_of(site.path) or b"").splitlines() for code in (old, new))
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(
        a=before, b=after
    ).get_opcodes():
        if new_start < site.line <= new_end:
            return min(start + site.line - new_start, max(end, start + 1))
    return site.line
