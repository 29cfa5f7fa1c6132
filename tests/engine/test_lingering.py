"""A finding whose evidence the migration erases is still reported afterwards."""

import json

import pytest

from tests.projects import tfcodemod

UNDECIDED = "def half(a, b):\n    return a / b\n\n\nprint half(*map(eval, open('in')))\n"
VERSION_1 = {
    "version": 1,
    "findings": [
        {
            "path": "a.py",
            "rule": "python2-division",
            "message": "look",
            "evidence": "",
            "code": "x = 1",
        }
    ],
}


@pytest.fixture
def migrated(tmp_path):
    (tmp_path / "main.py").write_text(UNDECIDED)
    assert tfcodemod(tmp_path, "migrate").exit_code == 1
    assert "print(" in (tmp_path / "main.py").read_text()
    return tmp_path


def edit(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def test_it_follows_its_line(migrated):
    edit(migrated / "main.py", "def half", "# Halves.\ndef half")
    result = tfcodemod(migrated, "check")
    assert result.exit_code == 1
    assert "main.py:3:5: manual [python2-division]" in result.stdout


@pytest.mark.parametrize("line", ["a // b", "a / b  # tfcodemod: ignore[python2-division]"])
def test_it_goes_when_its_line_changes(migrated, line):
    edit(migrated / "main.py", "a / b", line)
    assert tfcodemod(migrated, "check").exit_code == 0


def test_it_is_not_doubled_by_undo(migrated):
    tfcodemod(migrated, "undo")
    assert tfcodemod(migrated, "check").stdout.count("[python2-division]") == 1


@pytest.mark.parametrize(
    ("stored", "code", "said"),
    [
        (json.dumps(VERSION_1), 1, "a.py:1:1: manual [python2-division] look"),
        (json.dumps({"version": 2}), 2, "later tfcodemod"),
        ("{", 2, "Delete it"),
    ],
)
def test_stored_notes(tmp_path, stored, code, said):
    (tmp_path / "a.py").write_text("x = 1\n")
    (tmp_path / ".tfcodemod").mkdir()
    (tmp_path / ".tfcodemod/lingering.json").write_text(stored)
    result = tfcodemod(tmp_path, "check")
    assert result.exit_code == code
    assert said in result.output
