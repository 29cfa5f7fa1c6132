"""Reads and migrates the cases under golden/RULE/CASE/."""

import shutil
from pathlib import Path

from tfcodemod.engine.migration import migrate_in_place
from tfcodemod.engine.run import Run
from tfcodemod.engine.settings import Settings

GOLDEN = Path(__file__).parent.parent / "golden"
CASES = sorted(before.parent for before in GOLDEN.glob("*/*/before"))


def case_name(case):
    return f"{case.parent.name}/{case.name}"


def files_in(folder):
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {
        name: path.read_bytes()
        for name, path in named.items()
        if not name.startswith(".tfcodemod") and "__pycache__" not in name
    }


def copy_of(case, folder):
    return Path(shutil.copytree(case / "before", folder / "project"))


def migrate(project, **settings):
    """Migrates in place, and returns the run's findings and the outcome."""
    with Run(project, [project], Settings(cache=False, **settings)) as run:
        outcome = migrate_in_place(run, run.automatic)
    assert not run.problems + outcome.problems
    return run.findings, outcome


def listing(findings):
    return "".join(
        f"{f.path}:{f.place.line}:{f.place.column}: {f.grade.value} [{f.rule}] {f.message}\n"
        for f in findings
    )
