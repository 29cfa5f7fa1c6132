"""Each golden case: its output, its findings, a second run, and what it prints on TensorFlow."""

import shutil

import pytest

from tests.golden_cases import CASES, GOLDEN, case_name, copy_of, files_in, listing, migrate
from tests.program_runner import run_program
from tests.rule_reference import PAGE, reference
from tfcodemod.engine.catalogue import built_in_rules
from tfcodemod.engine.parsing import parse_file
from tfcodemod.source.discover import is_python

RUNNABLE = [case for case in CASES if (case / "expected.txt").exists()]


def without_support_text(files):
    """Support modules are named, not repeated: each has tests of its own."""
    return {name: b"" if "tf_legacy/" in name else data for name, data in files.items()}


@pytest.mark.parametrize("case", CASES, ids=case_name)
def test_output_and_findings(case, tmp_path, request):
    project = copy_of(case, tmp_path)
    # A rule that only serves others has nothing to do when it is selected alone.
    options = (case / "select.txt").read_text().split() if (case / "select.txt").exists() else []
    select = (case.parent.name, *options)
    findings, _ = migrate(project, select=select)
    after = without_support_text(files_in(project))

    if request.config.getoption("--update-golden"):
        shutil.rmtree(case / "after", ignore_errors=True)
        for name, data in after.items():
            (case / "after" / name).parent.mkdir(parents=True, exist_ok=True)
            (case / "after" / name).write_bytes(data)
        (case / "findings.txt").write_bytes(listing(findings).encode())

    assert after == files_in(case / "after")
    assert listing(findings) == (case / "findings.txt").read_bytes().decode()
    for name, data in after.items():
        assert not (is_python(name, data) and parse_file(name, data).problems)
    assert migrate(project, select=select)[1].changes == []


@pytest.mark.parametrize("case", CASES, ids=case_name)
def test_second_run_of_all_rules_changes_nothing(case, tmp_path):
    project = copy_of(case, tmp_path)
    migrate(project, unsafe=True)
    assert migrate(project, unsafe=True)[1].changes == []


@pytest.mark.parametrize("case", RUNNABLE, ids=case_name)
def test_values_on_tensorflow(case, tmp_path):
    project = copy_of(case, tmp_path)
    migrate(project)
    result = run_program(project)
    assert result.status == 0, result.stderr
    assert result.stdout == (case / "expected.txt").read_text("utf-8")


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.name)
def test_rule_is_documented_and_has_an_example(rule):
    assert rule.summary
    assert f"[{rule.name}]" in (GOLDEN / rule.name / "example" / "findings.txt").read_text("utf-8")


def test_the_rule_reference_is_current(request):
    if request.config.getoption("--update-golden"):
        PAGE.write_text(reference(), "utf-8")
    assert PAGE.read_text("utf-8") == reference()
