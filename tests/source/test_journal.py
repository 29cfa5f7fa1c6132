import itertools
import json
import os
import subprocess
import sys

import pytest

from tests.source.trees import contents, git, make
from tfcodemod.errors import UserError
from tfcodemod.source import state
from tfcodemod.source.undo.journal import original_bytes, write_changes
from tfcodemod.source.undo.revert import undo
from tfcodemod.source.write import Change

OLD = {"a.py": b"old a", "-b c/ü\n.py": b"old b", "x" * 250 + ".py": b"old x"}
CHANGES = [
    *(Change(path, old, b"new") for path, old in OLD.items()),
    Change("made/deep/c.py", None, b"new" * 2000),
]


@pytest.fixture
def root(tmp_path):
    return make(tmp_path / "project", OLD)


def causes(failures):
    return {path: error.cause for path, error in failures}


def test_undo_takes_back_one_run_at_a_time(root):
    first = contents(root)
    assert write_changes(root, CHANGES) == []
    second = contents(root)
    assert all(second[change.path] == change.new for change in CHANGES)
    write_changes(root, [Change("a.py", b"new", b"newer")])
    assert original_bytes(root) == {**OLD, "made/deep/c.py": None}

    assert undo(root) == (["a.py"], [], [])
    assert contents(root) == second
    make(root, {"made/deep/__pycache__/c.pyc": ""})
    assert undo(root) == (sorted(OLD), ["made/deep/c.py"], [])
    assert contents(root) == first
    assert undo(root) is None


def test_a_run_that_another_has_overtaken_writes_nothing(root):
    write_changes(root, CHANGES[:1])
    before = contents(root)
    with pytest.raises(UserError, match="Another tfcodemod changed"):
        write_changes(root, CHANGES)
    assert contents(root) == before


def test_no_change_leaves_no_journal_and_git_sees_no_state(root):
    write_changes(root, [Change("a.py", b"old a", b"old a")])
    assert not (root / ".tfcodemod").exists()
    git(root, "init")
    write_changes(root, CHANGES)
    assert "tfcodemod" not in git(root, "status", "--porcelain")


def test_keeps_mode_owner_and_symlinks(root):
    (root / "a.py").chmod(0o751)
    if os.geteuid() == 0:
        os.chown(root / "a.py", 1234, 5678)
    (root / "link.py").symlink_to("a.py")
    before = (root / "a.py").stat()
    write_changes(root, [Change("link.py", b"old a", b"new")])
    after = (root / "a.py").stat()
    assert (root / "link.py").is_symlink()
    assert (root / "a.py").read_bytes() == b"new"
    assert (after.st_mode, after.st_uid, after.st_gid) == (0o100751, before.st_uid, before.st_gid)


def test_refuses_some_files_and_writes_the_rest(root):
    make(root, {"ro.py": "", "ro/f.py": "", "edited.py": "mine", "there.py": "mine"})
    (root / "ro.py").chmod(0o444)
    (root / "ro").chmod(0o555)
    before = contents(root)
    refused = [Change(path, b"", b"new") for path in ("ro.py", "ro/f.py", "edited.py")]
    refused += [Change(path, None, b"new") for path in ("there.py", "../out.py", "a.py/x.py")]
    assert causes(write_changes(root, [*refused, CHANGES[0]])) == {
        "ro.py": "is read-only",
        "ro/f.py": "is in a read-only folder",
        "edited.py": "was changed during the run",
        "there.py": "already exists",
        "../out.py": "lies outside the project",
        "a.py/x.py": "cannot be made, since a.py is not a folder",
    }
    assert contents(root) == {**before, "a.py": b"new"}


def test_undo_keeps_later_edits_and_sets_the_original_aside(root):
    write_changes(root, CHANGES)
    make(root, {"a.py": "mine", "made/deep/c.py": "mine"})
    failures = causes(undo(root).failures)
    assert set(failures) == {"a.py", "made/deep/c.py"}
    assert all((root / path).read_text() == "mine" for path in failures)
    assert (root / failures["a.py"].rpartition(" ")[2]).read_bytes() == b"old a"
    assert (root / "-b c/ü\n.py").read_bytes() == b"old b"


def test_undo_can_be_tried_again_after_a_failure(root):
    write_changes(root, CHANGES)
    (root / "a.py").chmod(0o444)
    assert causes(undo(root).failures) == {"a.py": "cannot be restored: it is read-only"}
    (root / "a.py").chmod(0o644)
    assert undo(root).restored == ["a.py"]


@pytest.mark.parametrize("path", ["../other.py", "link/other.py", ".git/config"])
def test_undo_stays_inside_the_project(root, path):
    make(root, {"../other.py": "new", ".git/config": "new"})
    (root / "link").symlink_to("..")
    write_changes(root, CHANGES[:1])
    (file,) = (root / ".tfcodemod/journal").iterdir()
    file.write_text(file.read_text().replace("a.py", path))
    assert original_bytes(root) == {}
    assert "outside the project" in causes(undo(root).failures)[path]
    assert (root / path).read_text() == "new"


@pytest.mark.parametrize(
    ("content", "message"), [("{", "damaged"), (json.dumps({"version": 99}), "another version")]
)
def test_a_bad_journal_is_named(root, content, message):
    make(root, {".tfcodemod/journal/000001.json": content})
    with pytest.raises(UserError, match=message):
        undo(root)


def test_state_behind_a_symlink_is_refused(root, tmp_path):
    (root / ".tfcodemod").symlink_to(tmp_path)
    with pytest.raises(UserError, match="symlink"):
        write_changes(root, CHANGES)


def in_child(action):
    """Runs `action` in a forked process and returns its exit status."""
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    status = 1
    try:
        status = action() or 0
    finally:
        os._exit(status)


def killed_at(step, action):
    """Whether `action` died, with no clean-up, at its `step`th touch of the file system."""

    def doomed():
        steps = itertools.count()

        def die(event, _):
            if (event == "open" or event.startswith("os.")) and next(steps) == step:
                os._exit(9)

        sys.addaudithook(die)
        action()

    status = in_child(doomed)
    assert status in (0, 9)
    return status == 9


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("during", ["write", "undo"])
def test_a_kill_at_any_point_loses_nothing(root, during):
    before = contents(root)
    write_changes(root, CHANGES)
    undo(root)
    for step in itertools.count():
        if during == "undo":
            write_changes(root, CHANGES)
        actions = {"write": lambda: write_changes(root, CHANGES), "undo": lambda: undo(root)}
        died = killed_at(step, actions[during])
        now = contents(root)
        assert all(now.get(path) in (old, new) for path, old, new in CHANGES)
        undo(root)
        assert contents(root) == before
        if not died:
            break
    assert step > 20


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("room", [10, 3000], ids=["for the journal", "for a file"])
def test_a_full_disk_changes_nothing(root, room):
    resource = pytest.importorskip("resource")
    before = contents(root)

    def write_without_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        with pytest.raises(UserError, match="No file was changed"):
            write_changes(root, CHANGES)

    assert in_child(write_without_room) == 0
    assert contents(root) == before
    assert undo(root) is None


def test_a_second_run_does_not_write_while_the_first_holds_the_lock(root, monkeypatch):
    monkeypatch.setattr(state, "LOCK_WAIT_SECONDS", 0.05)
    holder = (
        "import pathlib, sys; from tfcodemod.source.state import project_lock\n"
        "with project_lock(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holder, root], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(UserError, match="Another tfcodemod"):
            write_changes(root, CHANGES)
        first.kill()
    with state.project_lock(root):
        assert write_changes(root, CHANGES) == []
