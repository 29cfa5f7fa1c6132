"""`--baseline` and `--write-baseline`."""

import dataclasses
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from tfcodemod.engine.run import Run
from tfcodemod.report import baseline
from tfcodemod.report.baseline import Entry
from tfcodemod.report.table import Report
from tfcodemod.report.text import counted
from tfcodemod.rule.finding import Finding
from tfcodemod.source.root import repository_prefix


def new_findings(run: Run, report: Report, known: Sequence[Entry]) -> list[Finding]:
    found = baseline.entries_of(report.findings, run.source, repository_prefix(run.root))
    return baseline.new_findings(found, known)


def with_baseline(run: Run, report: Report, known: Sequence[Entry]) -> Report:
    """The report of the new findings alone."""
    new = new_findings(run, report, known)
    hidden = len(report.findings) - len(new)
    checked, _ = _split(run, report, known)
    gone = len(checked) - hidden
    note = f" {gone} that it lists are gone; --write-baseline drops them." * (gone > 0)
    click.echo(f"The baseline hides {counted(hidden, 'known finding')}.{note}", err=True)
    findings = run.providers.with_needs(new, on_demand_only=True)
    return dataclasses.replace(report, findings=findings, baselined=hidden)


def write_baseline(run: Run, report: Report, file: Path, known: Sequence[Entry]) -> list[Entry]:
    """Keeps the entries of the files and rules that this run did not check."""
    found = baseline.entries_of(report.findings, run.source, repository_prefix(run.root))
    _, unchecked = _split(run, report, known)
    # A fix can bring in findings of rules that were not selected.
    entries = list((Counter(unchecked) | Counter(found.values())).elements())
    baseline.save(file, entries)
    click.echo(f"Wrote {counted(len(entries), 'finding')} to {file}.", err=True)
    return entries


def _split(run: Run, report: Report, known: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The entries that this run would have found again, and the others."""
    prefix = repository_prefix(run.root)
    settings, catalogue = run.settings, run.catalogue
    selected = set(catalogue.expand(settings.select) if settings.select else catalogue.rules)
    left_out = (catalogue.rules.keys() - selected) | set(catalogue.expand(settings.ignore))
    done = run.targets - {problem.path for problem in report.problems}
    checked: list[Entry] = []
    unchecked: list[Entry] = []
    for entry in known:
        path = entry.path.removeprefix(prefix)
        is_done = path in done and entry.rule not in left_out
        is_ours = entry.path.startswith(prefix)
        is_checked = is_ours and (is_done or not os.path.lexists(run.root / path))
        (checked if is_checked else unchecked).append(entry)
    return checked, unchecked
