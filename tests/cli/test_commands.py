"""Settings, suppression, selection, errors and exit codes, as a user meets them."""

import json

import pytest

from tests.golden_cases import files_in
from tests.projects import LEGACY, MODEL, tfcodemod

SHAPES = "import tensorflow as tf\n\nprint(tf.ones(2).get_shape(){})\n"


@pytest.fixture
def legacy(project):
    for name, text in LEGACY.items():
        (project / name).write_text(text)
    return project


def rules_found(project, *arguments):
    report = json.loads(tfcodemod(project, "check", "--format=json", *arguments).stdout)
    return {finding["rule"] for finding in report["findings"]}


def test_check_migrate_check_undo(legacy):
    before = files_in(legacy)
    assert tfcodemod(legacy, "check").exit_code == 1
    assert files_in(legacy) == before
    result = tfcodemod(legacy, "migrate")
    assert result.exit_code == 0
    assert "Changed 2 files" in result.stdout
    assert tfcodemod(legacy, "check").exit_code == 0
    assert tfcodemod(legacy, "undo").stdout == "Restored 2 files.\n"
    assert files_in(legacy) == before
    assert tfcodemod(legacy, "undo").exit_code == 2


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"x = 1\ndef f(:\n", "bad.py:2: error: cannot be parsed"),
        (b"x = 1\ny = '\xff'\n", "bad.py:2: error:"),
        (b"x = " + b"(" * 5000, "bad.py:1: error: cannot be parsed: nested too deeply"),
    ],
    ids=["syntax", "encoding", "nesting"],
)
def test_a_bad_file_stays_and_the_rest_is_done(legacy, data, said):
    (legacy / "bad.py").write_bytes(data)
    result = tfcodemod(legacy, "migrate")
    assert result.exit_code == 2
    assert said in result.stderr
    assert "Nothing known is left" not in result.stdout
    assert (legacy / "bad.py").read_bytes() == data
    assert (legacy / "model.py").read_text() != MODEL


@pytest.mark.parametrize(
    ("comment", "rules"),
    [
        ("  # tfcodemod: ignore[get-shape]\n", set()),
        ("  # tfcodemod: ignore[another, get-shape]\n", set()),
        ("  # tfcodemod: skip-file\n", set()),
        ("  # tfcodemod: ignore[another]\n", {"get-shape"}),
        (", '# tfcodemod: skip-file'", {"get-shape"}),
    ],
)
def test_suppression_comments(project, comment, rules):
    (project / "main.py").write_text(SHAPES.format(comment))
    assert rules_found(project) == rules


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[tool.tfcodemod]\nselect = ["python"]\n'),
        ("setup.cfg", "[tfcodemod]\nselect = python\n"),
    ],
)
def test_settings_apply_and_flags_win(legacy, name, text):
    (legacy / name).write_text(text)
    assert rules_found(legacy) == {"python2-print"}
    assert rules_found(legacy, "--select=compat-v1-import") == {"compat-v1-import"}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("selekt = []", "unknown setting `selekt`"),
        ('unsafe = "yes"', "must be true or false"),
        ("version = 2", "a later tfcodemod"),
        ('select = ["get_shape"]', "Did you mean `get-shape`?"),
        ("select = [", "cannot read the settings"),
    ],
)
def test_bad_settings(legacy, settings, said):
    (legacy / "pyproject.toml").write_text(f"[tool.tfcodemod]\n{settings}\n")
    result = tfcodemod(legacy, "migrate")
    assert result.exit_code == 2
    assert said in result.stderr
    assert (legacy / "model.py").read_text() == MODEL


def test_an_era_that_nothing_tells_is_said_and_can_be_named(project):
    (project / "main.py").write_text("import tensorflow as tf\n\ntf.nn.dropout(1.0, 0.9)\n")
    assert "pass `--from tf1`" in tfcodemod(project, "check").stdout
    assert "compat-v1-import" in rules_found(project, "--from=tf1")


def test_rules_lists_and_explains(project):
    assert "tensorarray-write" in tfcodemod(project, "rules").stdout
    assert "nonlocal" in tfcodemod(project, "rules", "tensorarray-write").stdout
    assert tfcodemod(project, "rules", "nothing").exit_code == 2
