"""Whatever happens to a run, each file is wholly old or wholly new, and `undo` restores all."""

import os
import signal
import subprocess
import sys

import pytest

from tests.projects import LEGACY, PROGRAM, tfcodemod
from tests.source.trees import contents, make

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

# Sends itself a signal as it is about to rename a file for the nth time.
SIGNALLED = """
import itertools, os, signal, sys
from tfcodemod.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts deaf to it.
renames = itertools.count()
def hook(event, arguments):
    if event == "os.rename" and str(arguments[0]).endswith(".tmp") and next(renames) == {step}:
        os.kill(os.getpid(), {number})
sys.addaudithook(hook)
main()
"""
WITH_LITTLE_ROOM = """
import resource, sys
from tfcodemod.cli.main import main
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
main()
"""
DYING_RULE = """
import os
from tfcodemod.rule.rule import rule

@rule("dying", methods={"fatal"})
def dying(call, module):
    '''Stands for the kernel's ending a process that takes too much memory.'''
    os.kill(os.getpid(), 9)
"""


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize(("number", "steps"), [("SIGKILL", (0, 1, 4, -1)), ("SIGINT", (-2,))])
def test_a_signal_while_files_are_replaced(legacy, states, number, steps):
    files = [path for path, data in states.new.items() if data != states.old.get(path)]
    for step in (step % (len(files) + 1) for step in steps):
        code = SIGNALLED.format(step=step, number=int(getattr(signal, number)))
        done = run(legacy, sys.executable, "-c", code, "migrate", "--no-cache")
        assert done.returncode in (-signal.SIGKILL, 130), done.stderr
        now = contents(legacy)
        assert all(now.get(path) in (states.old.get(path), states.new[path]) for path in files)
        tfcodemod(legacy, "undo")
        assert contents(legacy) == states.old


def test_a_killed_undo_can_be_run_again(legacy, states):
    tfcodemod(legacy, "migrate")
    code = SIGNALLED.format(step=1, number=int(signal.SIGKILL))
    assert run(legacy, sys.executable, "-c", code, "undo").returncode == -signal.SIGKILL
    assert states.old != contents(legacy) != states.new
    assert tfcodemod(legacy, "undo").exit_code == 0
    assert contents(legacy) == states.old


@pytest.mark.parametrize("room", [0, 100, 3000])
def test_a_full_disk(legacy, states, room):
    done = run(legacy, sys.executable, "-c", WITH_LITTLE_ROOM.format(room=room), "migrate")
    assert done.returncode == 2
    assert done.stderr.endswith("File too large. No file was changed.\n")
    assert contents(legacy) == states.old
    assert tfcodemod(legacy, "migrate").exit_code == 0
    assert contents(legacy) == states.new


def test_a_read_only_file_holds_back_its_program_and_no_other(legacy, states):
    (legacy / "alone.py").write_text("print 1\n")
    (legacy / "model.py").chmod(0o444)
    result = tfcodemod(legacy, "migrate")
    held = "That holds back 1 other file of its programs"
    assert (result.exit_code, result.stderr) == (2, f"model.py:1: error: is read-only. {held}\n")
    files = contents(legacy)
    assert (files["alone.py"], files["layers.py"]) == (b"print(1)\n", states.new["layers.py"])
    assert [files[name] for name in LEGACY] == [states.old[name] for name in LEGACY]


def test_a_read_only_project_can_be_checked_but_is_not_changed(legacy, states):
    legacy.chmod(0o555)
    assert tfcodemod(legacy, "check").exit_code == 1
    assert tfcodemod(legacy, "migrate").exit_code == 2
    assert contents(legacy) == states.old


def test_undo_keeps_an_edit_made_since(legacy, states):
    tfcodemod(legacy, "migrate")
    make(legacy, {"train.py": "mine = 1\n"})
    result = tfcodemod(legacy, "undo")
    assert contents(legacy) == states.old | {"train.py": b"mine = 1\n"}
    original = result.stderr.partition("the original is in ")[2].strip()
    assert (result.exit_code, (legacy / original).read_bytes()) == (2, states.old["train.py"])


def test_two_runs_at_once_do_not_mix(legacy, states):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    runs = [subprocess.Popen([PROGRAM, "migrate"], cwd=legacy, **quiet) for _ in range(3)]
    assert not any("Traceback" in each.communicate(timeout=300)[1] for each in runs)
    assert contents(legacy) == states.new
    assert tfcodemod(legacy, "undo").exit_code == 0
    assert contents(legacy) == states.old


def test_a_dead_worker_is_an_error_that_names_its_file(legacy, tmp_path):
    before = contents(make(legacy, {"fatal.py": "x.fatal()\n"}))
    rules = make(tmp_path, {"dying.py": DYING_RULE}) / "dying.py"
    done = run(legacy, PROGRAM, "migrate", "--jobs=2", f"--rules={rules}")
    assert done.returncode == 2
    assert "fatal.py died" in done.stderr
    assert contents(legacy) == before
