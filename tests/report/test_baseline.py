import json

import pytest

from tests.projects import LEGACY, tfcodemod
from tests.source.trees import make

BASELINE = "--baseline=known.json"
KNOWN = {"a.py": "x.old()\ny = x.gone()\n", "b.py": "x.old()\n"}


@pytest.fixture
def new_lines(project, check):
    """Starts from a baseline of KNOWN, and gives the lines of the findings that it lets through."""
    make(project, KNOWN)
    check(BASELINE, "--write-baseline", status=0)

    def after(files):
        make(project, files)
        report = json.loads(check(BASELINE, "--format=json", "--exit-zero", status=0))
        return [(each["path"], each["line"]) for each in report["findings"]]

    return after


def entries(project):
    findings = json.loads((project / "known.json").read_text())["findings"]
    return [(each["path"], each["rule"]) for each in findings]


def test_known_findings_may_move_and_their_lines_may_be_edited(new_lines, check):
    assert new_lines({"a.py": "if x:\n    renamed = x.gone()\n\nx.old( )\n"}) == []
    assert "Found nothing to migrate" not in check(BASELINE, status=0)


def test_one_more_of_a_known_kind_is_new(new_lines, check):
    assert new_lines({"a.py": "z = x.old()\nx.old()\n", "c.py": "x.old()\n"}) == [
        ("a.py", 1),
        ("c.py", 1),
    ]
    check(BASELINE, status=1)


@pytest.mark.parametrize("scope", ["a.py", "--select=removed"])
def test_writing_keeps_what_the_run_did_not_check(new_lines, project, check, scope):
    make(project, {"a.py": "x.old()\n", "b.py": ""})
    check(BASELINE, "--write-baseline", scope, status=0)
    assert entries(project) == [("a.py", "renamed"), ("b.py", "renamed")]
    (project / "b.py").unlink()
    check(BASELINE, "--write-baseline", status=0)
    assert entries(project) == [("a.py", "renamed")]


def test_new_legacy_code_in_an_old_file_fails(project, check):
    make(project, LEGACY)
    check(BASELINE, "--write-baseline", status=0)
    make(project, {"model.py": LEGACY["model.py"] + "tf.contrib.layers.flatten(build())\n"})
    assert "model.py:7" in check(BASELINE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "bad JSON"),
        ('{"name": "package"}', "is not a baseline"),
        ('{"version": 2, "findings": []}', "has version 2"),
    ],
)
def test_a_file_that_is_no_baseline_is_named_and_not_overwritten(project, content, message):
    make(project, {"known.json": content})
    result = tfcodemod(project, "check", BASELINE, "--write-baseline")
    assert (result.exit_code, (project / "known.json").read_text()) == (2, content)
    assert message in result.stderr


def test_a_missing_baseline_says_how_to_make_it(project):
    assert "--write-baseline" in tfcodemod(project, "check", BASELINE).stderr
    assert "--baseline FILE" in tfcodemod(project, "check", "--write-baseline").stderr
