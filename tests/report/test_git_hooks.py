"""`check` and `migrate --diff`, as pre-commit and git use them."""

import json
import subprocess
import sys
from pathlib import Path

import pexpect
import yaml

from tests.projects import GRAPH, LEGACY, PROGRAM, tfcodemod
from tests.source.trees import contents, git, make

HOOKS = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"
# Nothing in it shows its era: that comes from the program that imports it.
HELPER = "import tensorflow as tf\n\n\ndef thin(x):\n    return tf.nn.dropout(x, 0.9)\n"
TREE = {
    "train.py": "import tensorflow as tf\nfrom part import helper\ntf.Session()\n",
    "part/helper.py": HELPER,
    "part/setup.py": "",
    "requirements.txt": "numpy\n",
}


def pre_commit(project, hook, *options, args=()):
    """Our own hooks, from the installed program in place of an environment that it builds."""
    hooks = yaml.safe_load(HOOKS.read_text("utf-8"))
    for each in hooks:
        each.update(language="system", entry=each["entry"].replace("tfcodemod", f'"{PROGRAM}"'))
        each.update(args=list(args))
    config = project.parent / "config.yaml"
    config.write_text(yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]}))
    command = [sys.executable, "-m", "pre_commit", "run", f"--config={config}", hook, *options]
    return subprocess.run(command, cwd=project, capture_output=True, text=True, check=False)


def test_some_files_get_the_answer_of_the_whole_project(project, check):
    git(make(project, TREE), "init")
    whole = json.loads(check("--format=json"))["findings"]
    for path in ("part/helper.py", "train.py"):
        alone = json.loads(check("--format=json", path))["findings"]
        assert alone == [finding for finding in whole if finding["path"] == path]


def test_the_hooks_report_and_migrate_the_staged_files(project, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    subprocess.run([sys.executable, "-m", "pre_commit", "validate-manifest", HOOKS], check=True)
    settings = {"setup.cfg": "[tfcodemod]\nexclude = old/\n", "old/a.py": "print 1\n"}
    git(make(project, {**TREE, **settings}), "init")
    git(project, "add", "part", "old")

    checked = pre_commit(project, "tfcodemod-check")
    assert checked.returncode == 1
    assert "part/helper.py:1:1: safe [compat-v1-import]" in checked.stdout
    assert "train.py:" not in checked.stdout
    pre_commit(project, "tfcodemod-migrate")
    assert git(project, "diff", "--name-only") == "part/helper.py"
    git(project, "add", "part")
    assert pre_commit(project, "tfcodemod-check").returncode == 0


def test_the_hooks_skip_what_a_whole_run_skips_and_see_each_list(project, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    skipped = dict.fromkeys(["a_pb2.py", "lib/site-packages/a/b.py", "env/c.py"], "print 1\n")
    own = {"model.py": GRAPH, "requirements.in": "tensorflow<2\n", ".python-version": "3.6\n"}
    git(make(project, {**skipped, **own, "env/pyvenv.cfg": ""}), "init")
    git(project, "add", ".")
    pre_commit(project, "tfcodemod-migrate")
    assert git(project, "diff", "--name-only").split() == sorted(own)


def test_the_migrate_hook_leaves_what_the_baseline_lists(project, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    git(make(project, {"old.py": "print 1\n"}), "init")
    tfcodemod(project, "check", "--baseline=legacy.json", "--write-baseline")
    git(make(project, {"new.py": GRAPH}), "add", ".")
    first = pre_commit(project, "tfcodemod-migrate", args=["--baseline=legacy.json"])
    assert "old.py:" not in first.stdout
    assert git(project, "diff", "--name-only") == "new.py"
    git(project, "add", ".")
    for hook in ("tfcodemod-migrate", "tfcodemod-check"):
        assert pre_commit(project, hook, args=["--baseline=legacy.json"]).returncode == 0


def test_a_terminal_is_shown_the_escape_bytes_that_a_pipe_gets(project):
    make(project, {"a.py": b"# coding: latin-1\nprint 1  # \x1b]0;title\x07 \x9b2J\n"})
    assert b"\x1b]0;title\x07 \x9b2J" in tfcodemod(project, "migrate", "--diff").stdout_bytes
    shown = pexpect.run(f"{PROGRAM} migrate --diff", cwd=project)
    assert rb"+print(1)  # \x1b]0;title\x07 \x9b2J" in shown
    assert b"\x1b]" not in shown


def test_git_applies_the_diff_to_the_same_bytes_as_migrate(project, tmp_path):
    tree = {
        "crlf.py": LEGACY["model.py"].replace("\n", "\r\n") + "tf.contrib.slim.flatten(build())",
        "ü ber/latin.py": b"# coding: latin-1\nprint '\xe9'\n",
        "bom.py": "\ufeff" + LEGACY["model.py"],
    }
    migrated = make(tmp_path / "migrated", tree)
    tfcodemod(migrated, "migrate")
    git(make(project, tree), "init")
    before = contents(project)
    patch = tfcodemod(project, "migrate", "--diff").stdout_bytes
    assert contents(project) == before
    git(project, "apply", input=patch)
    assert contents(project) == contents(migrated)
    assert "tf_legacy/__init__.py" in contents(project)
