"""What a run leaves open is kept in a file that git carries."""

import json

import pytest

from tests.source.trees import git

PENDING = ".tfcodemod-pending"
UNDECIDED = "def half(a, b):\n    return a / b\n\n\nprint half(*map(eval, open('in')))\n"
TWO_FOLDERS = {
    "app/main.py": "from lib import util\nprint util.half([1, 2, 3])\n",
    "lib/util.py": "def half(xs):\n    return len(xs) / 2\n",
}


@pytest.fixture
def migrated(tree):
    assert tree.write({"main.py": UNDECIDED}).run("migrate").exit_code == 1
    assert "print(" in tree["main.py"]
    return tree


def edit(tree, old, new, name="main.py"):
    return tree.write({name: tree[name].replace(old, new)})


def test_a_finding_follows_its_line_into_a_clone(migrated):
    result = edit(migrated, "def half", "# Halves.\ndef half").clone().run("check")
    assert result.exit_code == 1
    assert "main.py:3:12: manual [python2-division]" in result.stdout


@pytest.mark.parametrize("line", ["a // b", "a / b  # tfcodemod: ignore[python2-division]"])
def test_it_goes_when_its_line_changes_and_so_does_the_file(migrated, line):
    assert edit(migrated, "a / b", line).run("check").exit_code == 0
    assert migrated.run("migrate").exit_code == 0
    assert not (migrated.root / PENDING).exists()
    migrated.run("undo")
    assert (migrated.root / PENDING).exists()


def test_code_that_is_written_later_is_not_taken_for_old(migrated):
    edit(migrated, "def half", "HALF = round(7 / 2)\ndef half").run("migrate", "--unsafe")
    assert migrated["main.py"].startswith("HALF = round(7 / 2)\n")
    assert len(migrated.findings()) == 1


def test_undo_takes_it_back(migrated):
    migrated.run("undo")
    assert [path.name for path in migrated.root.iterdir() if path.is_file()] == ["main.py"]


def test_a_patch_and_a_copy_carry_it(tree, tmp_path):
    tree.write({"main.py": UNDECIDED}).commit()
    tree.run("migrate", ".", "--output", tmp_path / "copy")
    (tmp_path / "patch").write_bytes(tree.run("migrate", "--diff").stdout_bytes)
    git(tree.root, "apply", str(tmp_path / "patch"))
    assert tree[PENDING] == (tmp_path / "copy" / PENDING).read_text()
    edit(tree, "a / b", "a // b")
    (tmp_path / "patch").write_bytes(tree.run("migrate", "--diff").stdout_bytes)
    git(tree.root, "apply", str(tmp_path / "patch"))
    assert not (tree.root / PENDING).exists()


def test_a_file_that_is_edited_before_its_turn_is_only_supposed_to_be_old(tree):
    tree.write(TWO_FOLDERS).run("migrate", "app")
    assert tree.grades("python2-division") == {"safe"}
    edit(tree, "def half", "# Halves.\ndef half", "lib/util.py")
    assert tree.grades("python2-division") == {"unsafe"}
    assert tree.grades("python2-division", "--from=python2") == {"safe"}


def test_the_flag_outlives_its_run_for_what_the_named_paths_import(tree):
    files = TWO_FOLDERS | {"app/main.py": "from lib import util\n7 / 2\n", "other.py": "7 / 2\n"}
    tree.write(files).run("migrate", "app", "--from=python2")
    tree.run("migrate")
    assert "//" in tree["lib/util.py"]
    assert tree["other.py"] == "7 / 2\n"


def test_rules_that_the_settings_ignore_are_not_pending(tree):
    settings = "[tfcodemod]\nignore = python2-division\n"
    assert tree.write({"main.py": UNDECIDED, "setup.cfg": settings}).run("migrate").exit_code == 0
    assert not (tree.root / PENDING).exists()


def test_git_must_not_ignore_it(tree):
    result = tree.write({"main.py": UNDECIDED, ".gitignore": ".*\n"}).commit().run("migrate")
    assert f"git add --force {PENDING}" in result.stdout


@pytest.mark.parametrize("file", [PENDING, ".tfcodemod/lingering.json"])
@pytest.mark.parametrize(
    ("stored", "said"),
    [(json.dumps({"version": 2}), "later tfcodemod"), ("{", "Delete it"), ("[]", "Delete it")],
)
def test_a_file_that_cannot_be_read(tree, file, stored, said):
    result = tree.write({"a.py": "print 1\n", file: stored}).run("migrate")
    assert (result.exit_code, tree["a.py"]) == (2, "print 1\n")
    assert said in result.output


def test_a_hint_does_not_become_proof_for_being_remembered(tree):
    source = (
        "import numpy as np\nfrom keras import Sequential, layers\n"
        "Sequential([layers.Dense(1, input_shape=(1,))]).predict(np.ones((1, 1), np.float))\n"
    )
    pins = "keras>=2.3.0\ntensorflow>=2.2\n"
    tree.write({"main.py": source, "requirements.txt": pins})
    for _ in range(2):
        assert tree.run("migrate").exit_code == 1
        assert "np.float)" not in tree["main.py"]
        assert tree["requirements.txt"] == pins
