"""The places that `migrate` can put its result. Each function runs it, and returns its report."""

import dataclasses
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from tfcodemod.cli.baseline import new_findings, with_baseline
from tfcodemod.cli.options import settings_for, started_run
from tfcodemod.engine.apply import Outcome, apply
from tfcodemod.engine.migration import further, migrate_in_place, migrated
from tfcodemod.engine.pending.remember import with_pending
from tfcodemod.engine.results import findings_report, report_of
from tfcodemod.engine.run import Run
from tfcodemod.errors import UserError
from tfcodemod.names.dotted import SUPPORT_PACKAGE
from tfcodemod.report.baseline import Entry
from tfcodemod.report.markup import visible
from tfcodemod.report.table import Report
from tfcodemod.source.discover import is_python
from tfcodemod.source.patch import unified_diff
from tfcodemod.source.root import STATE_FOLDER, find_root, project_path, real_path
from tfcodemod.source.undo.journal import remove_emptied_folders
from tfcodemod.source.write import write_atomically

Flags = Mapping[str, Any]
_NOT_COPIED = {".git", STATE_FOLDER, "__pycache__"}
_NEEDS_A_FILE = "cannot be written"


@contextmanager
def _run(
    root: Path,
    paths: Sequence[str],
    flags: Flags,
    overlay: Mapping[str, bytes] | None = None,
    *,
    fills_cache: bool = True,
) -> Iterator[Run]:
    settings = settings_for(root, paths, flags, trusts_project=True)
    with started_run(root, paths, settings, overlay, fills_cache=fills_cache) as run:
        yield run


def in_place(paths: Sequence[str], flags: Flags) -> Report:
    # The changes would outdate what this run found.
    with _run(find_root(paths), paths, flags, fills_cache=False) as run:
        return report_of(run, migrate_in_place(run, run.automatic))


def beyond_baseline(paths: Sequence[str], flags: Flags, known: Sequence[Entry]) -> Report:
    """In place, the fixes of the findings that are not `known`, and those that they need."""
    with _run(find_root(paths), paths, flags) as run:
        before = findings_report(run)
        new = new_findings(run, before, known)
        if not (automatic := set(run.automatic).intersection(new)):
            return with_baseline(run, before, known)
        chosen = run.providers.with_needs(automatic, on_demand_only=False)
        done = report_of(run, migrate_in_place(run, chosen))
    # A baseline knows a finding by its code, so what is left has to be found in the new text.
    with _run(find_root(paths), paths, flags) as run:
        left = with_baseline(run, findings_report(run), known)
    messages = {finding.message for finding in new}
    said_once = [it for it in done.findings if it.said_once and it.message in messages]
    return dataclasses.replace(
        done, findings=[*left.findings, *said_once], baselined=left.baselined
    )


def as_patch(paths: Sequence[str], flags: Flags) -> Report:
    with _run(find_root(paths), paths, flags) as run:
        report = report_of(run, with_pending(run, migrated(run, run.automatic)))
    _echo_source(unified_diff(report.changes))
    return report


def through_pipe(file_name: str | None, flags: Flags, is_diff: bool) -> Report:
    """A fix that needs a second file is left as a finding."""
    data = sys.stdin.buffer.read()
    with tempfile.TemporaryDirectory() as nowhere:
        file = Path(file_name or f"{nowhere}/stdin.py")
        root = find_root([file]) if file_name else real_path(nowhere)
        name = project_path(root, file) or file.name
        with _run(root, [str(file)], flags, {name: data}) as run:
            refusal = partial(_needs_a_file, name)
            outcome = further(run, apply(run, run.automatic, refusal, by_program=False), refusal)
    outcome.problems = [problem for problem in outcome.problems if problem.cause != _NEEDS_A_FILE]
    new = outcome.changes[0].new if outcome.changes else data
    _echo_source(unified_diff(outcome.changes) if is_diff else new or b"")
    report = report_of(run, outcome)
    return report if file_name else dataclasses.replace(report, root=Path.cwd())


def _echo_source(data: bytes) -> None:
    """Exact for a program. A terminal would obey the control characters in it."""
    if sys.stdout.isatty():
        data = visible(data.decode(errors="backslashreplace").replace("\r\n", "\n")).encode()
    click.echo(data, nl=False)


def _needs_a_file(piped: str, path: str) -> str | None:
    return None if path == piped else _NEEDS_A_FILE


def to_folder(paths: Sequence[str], output: Path, flags: Flags, copies_all: bool = True) -> Report:
    """A migrated copy of the folder, or of the project of the files, that `paths` name."""
    is_one_folder = len(paths) == 1 and os.path.isdir(paths[0])
    root = real_path(paths[0]) if is_one_folder else find_root(paths)
    output = real_path(output)
    if os.path.lexists(output) and (not output.is_dir() or any(output.iterdir())):
        raise UserError(f"{output} is not empty. Name a new folder for the output.")
    with _run(root, paths, flags) as run:
        outcome = with_pending(run, migrated(run, run.automatic))

    def passed_over(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name in _NOT_COPIED or Path(folder, name) == output]

    with _writing(output):
        if copies_all and (is_one_folder or not paths):
            shutil.copytree(root, output, symlinks=True, ignore=passed_over, dirs_exist_ok=True)
        else:
            for path in run.targets:
                if copies_all or is_python(root / path):
                    (output / path).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(root / path, output / path)
        _write(outcome, {change.path: output / change.path for change in outcome.changes})
        remove_emptied_folders(output, outcome.changes)
    return dataclasses.replace(report_of(run, outcome), root=output)


def to_file(source: Path, output: Path, flags: Flags) -> Report:
    """The support package goes beside `output`, and grows if one is there already."""
    source, output = real_path(source), real_path(output)
    support = {
        f"{file.parent.name}/{file.name}": file.read_bytes()
        for file in output.parent.glob(f"{SUPPORT_PACKAGE}*/*.py")
    }
    with _run(source.parent, [str(source)], flags, support) as run:
        outcome = migrated(run, run.automatic)
    places = {change.path: output.parent / change.path for change in outcome.changes}
    with _writing(output):
        _write(outcome, places | {source.name: output})
        if source.name not in places:
            output.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(output, source.read_bytes())
    left = [dataclasses.replace(found, path=str(output)) for found in outcome.left]
    return report_of(run, dataclasses.replace(outcome, left=left))


def _write(outcome: Outcome, places: Mapping[str, Path]) -> None:
    for change in outcome.changes:
        places[change.path].parent.mkdir(parents=True, exist_ok=True)
        if change.new is None:
            places[change.path].unlink(missing_ok=True)
        else:
            write_atomically(places[change.path], change.new)


@contextmanager
def _writing(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {output}: {error.strerror or error}.") from None
