"""`undo` leaves what a file that stays still imports, and can finish later."""

import pytest

from tests.golden_cases import files_in, migrate
from tests.libraries.projects import FLATTENS, POOLS, write
from tfcodemod.source.undo.revert import undo

ROUNDS = 'print "r", round(2.5)\n'
SETUP = "from setuptools import setup\nsetup(name='zoo', py_modules=['a'])\n"


def migrated(folder, files):
    write(folder, files)
    before = files_in(folder)
    migrate(folder)
    return before, files_in(folder)


@pytest.mark.parametrize("settled_as", ["original", "migrated"])
def test_edited_file_keeps_its_support_and_the_packaging(settled_as, tmp_path):
    before, after = migrated(tmp_path, {"a.py": ROUNDS, "b.py": ROUNDS, "setup.py": SETUP})
    edited = after["a.py"] + b"mine = 1\n"
    (tmp_path / "a.py").write_bytes(edited)
    for _ in range(2):
        [(path, error)] = undo(tmp_path).failures
        assert path == "a.py" and "it imports `tf_legacy_zoo`" in error.cause
        assert files_in(tmp_path) == after | {"a.py": edited, "b.py": before["b.py"]}

    (tmp_path / "a.py").write_bytes((before if settled_as == "original" else after)["a.py"])
    assert undo(tmp_path).failures == []
    assert files_in(tmp_path) == before
    assert undo(tmp_path) is None


def test_new_file_keeps_what_it_imports(tmp_path):
    before, _ = migrated(tmp_path, {"a.py": ROUNDS})
    write(tmp_path, {"new.py": "from tf_legacy import python2\n"})
    assert [path for path, _ in undo(tmp_path).failures] == ["new.py"]
    assert (tmp_path / "tf_legacy/python2.py").exists()
    (tmp_path / "new.py").unlink()
    undo(tmp_path)
    assert files_in(tmp_path) == before


def test_edited_file_that_needs_no_support_keeps_none(tmp_path):
    migrated(tmp_path, {"a.py": ROUNDS, "b.py": 'print "b"\n'})
    write(tmp_path, {"b.py": "import os\n"})
    undo(tmp_path)
    assert sorted(files_in(tmp_path)) == ["a.py", "b.py"]
    assert undo(tmp_path) is None


def test_facade_keeps_a_later_runs_name_and_the_earlier_run_can_still_go(tmp_path):
    migrated(tmp_path, {"a.py": FLATTENS})
    _, after = migrated(tmp_path, {"b.py": POOLS})
    (tmp_path / "b.py").write_bytes(after["b.py"] + b"mine = 1\n")
    assert undo(tmp_path).restored == []
    assert undo(tmp_path).restored == ["a.py"]
    assert all(files_in(tmp_path)[name] == after[name] for name in after if "/" in name)

    (tmp_path / "b.py").write_bytes(after["b.py"])
    while undo(tmp_path):
        pass
    assert files_in(tmp_path) == {"a.py": FLATTENS.encode(), "b.py": POOLS.encode()}


def test_file_of_an_earlier_run_holds_nothing_of_a_later_one(tmp_path):
    _, first = migrated(tmp_path, {"a.py": FLATTENS})
    (tmp_path / "a.py").write_bytes(first["a.py"] + b"mine = 1\n")
    before, _ = migrated(tmp_path, {"b.py": POOLS})
    assert undo(tmp_path).failures == []
    assert files_in(tmp_path) == before
