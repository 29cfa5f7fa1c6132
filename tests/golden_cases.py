"""Reads and migrates the cases under golden/RULE/CASE/ and golden/targets/TARGET/CASE/."""

import shutil
from pathlib import Path

from tfcodemod.engine.migration import migrate_in_place
from tfcodemod.engine.results import report_of
from tfcodemod.engine.run import Run
from tfcodemod.engine.settings import Settings

GOLDEN = Path(__file__).parent.parent / "golden"
RULE_CASES = sorted(before.parent for before in GOLDEN.glob("*/*/before"))
TARGET_CASES = sorted(before.parent for before in GOLDEN.glob("targets/*/*/before"))
CASES = RULE_CASES + TARGET_CASES


def case_name(case):
    return f"{case.parent.name}/{case.name}"


def target_settings(case, project):
    """`options.txt` can hold `modern`, and the names of the programs to convert."""
    if case not in TARGET_CASES:
        return {}
    words = (case / "options.txt").read_text().split() if (case / "options.txt").exists() else []
    programs = tuple(str(project / word) for word in words if word != "modern")
    return {"target": case.parent.name, "modern": "modern" in words, "program": programs}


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
    """Migrates in place. Returns the findings, for a conversion those left, and the outcome."""
    with Run(project, [project], Settings(cache=False, **settings)) as run:
        outcome = migrate_in_place(run, run.automatic)
    assert not run.problems + outcome.problems
    if not run.target.conversions:
        return run.findings, outcome
    asides = {f.order: f for program in outcome.programs for f in program.asides}
    return [*report_of(run, outcome).findings, *map(asides.get, sorted(asides))], outcome


def listing(findings):
    return "".join(
        f"{f.path}:{f.place.line}:{f.place.column}: {(f.aside or f.grade).value} [{f.rule}] "
        f"{f.message}\n"
        for f in findings
    )
