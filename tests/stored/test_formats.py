"""What a release stored opens whole today. Its folder is never edited or written again.

The release itself wrote each file there, but for the settings, which users write.
"""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.bot.conftest import clean_environment, forge, repository, server  # noqa: F401
from tests.bot.fake_forge import Item
from tests.bot.repository import BRANCH
from tests.projects import RULES, tfcodemod
from tests.review.terminal import Terminal
from tests.source.trees import contents, git, make

STORED = Path(__file__).parent / "0.1.0"


def restored(name, project):
    """`state` stands for `.tfcodemod`, which git would ignore."""
    shutil.copytree(STORED / name, project, dirs_exist_ok=True)
    if (project / "state").exists():
        (project / "state").rename(project / ".tfcodemod")
    return project


def report(project, *options):
    return json.loads(tfcodemod(project, "check", "--format=json", *options).stdout)


def fields(value, path=""):
    """The path and type of every field, however deep."""
    if isinstance(value, dict):
        return {found for key, part in value.items() for found in fields(part, f"{path}.{key}")}
    if isinstance(value, list):
        return {(path, list)}.union(*(fields(part, path) for part in value))
    return {(path, type(value))}


@pytest.mark.parametrize("name", ["pyproject.toml", "setup.cfg"])
def test_settings(name, project):
    settings = (STORED / "settings" / f"settings{Path(name).suffix}").read_text()
    main = "import tensorflow as tf\nprint tf.ones(1).get_shape(), x.vague()\n"
    make(project, {name: settings, "main.py": main, "vendored/a.py": "1L", "own_rules.py": RULES})
    tfcodemod(project, "migrate", "main.py", "vendored/a.py")
    migrated = (project / "main.py").read_text()
    assert "import tensorflow.compat.v1 as tf" in migrated
    assert "print tf.ones(1).get_shape(), x.exact()" in migrated
    assert (project / "vendored/a.py").read_text() == "1L"


def test_undo_journal(project):
    restored("journal", project)
    main = b"# coding: latin-1\r\nfrom distutils.util import strtobool\r\nprint%s\r\n"
    other = {"other.py": b"import numpy as np\nnp.float(1)\n"}
    assert tfcodemod(project, "undo").exit_code == 0
    assert contents(project) == {**other, "main.py": main % b"(strtobool('y'), '\xe9')"}
    assert tfcodemod(project, "undo").exit_code == 0
    assert contents(project) == {**other, "main.py": main % b" strtobool('y'), '\xe9'"}


def test_review_state(project):
    """One fix was edited, one accepted and one declined. Three were not answered."""
    terminal = Terminal(restored("review", project))
    assert "Fix 4 of 6" in terminal.text
    terminal.press("yyy").process.close(force=True)
    lines = (project / "main.py").read_text().splitlines()
    assert lines[-3:] == ["print('own', float(1))", "print int(2)", "print(7)"]


def test_lingering_findings(project):
    restored("lingering", project)
    (stored,) = json.loads((project / ".tfcodemod/lingering.json").read_bytes())["findings"]
    for command in ("check", "migrate", "check"):
        result = tfcodemod(project, command)
        assert result.exit_code == 1
        assert f"main.py:2:5: manual [python2-division] {stored['message']}" in result.stdout


def test_baseline(project):
    restored("baseline", project)
    rules = {
        one["rule"] for one in json.loads((project / "baseline.json").read_bytes())["findings"]
    }
    known = [found for found in report(project)["findings"] if found["rule"] in rules]
    excused = report(project, "--baseline=baseline.json")
    assert [found for found in excused["findings"] if found["rule"] in rules] == []
    assert excused["baselined"] == len(known) > 4


def test_report_of_check(project):
    old = json.loads((STORED / "baseline/report.json").read_bytes())
    new = report(restored("baseline", project))
    assert new["version"] == old["version"]
    assert fields(old) <= fields(new)
    same = ("rule", "grade", "path", "line", "column", "end_line", "end_column")
    old_rows, new_rows = (
        [[found[key] for key in same] for found in each["findings"] if found["line"] > 2]
        for each in (old, new)
    )
    assert old_rows == new_rows != []


def test_reference_and_answer_of_verify(project):
    options = "--reference=reference.json", f"--new-python={sys.executable}", "--format=json"
    new = json.loads(tfcodemod(restored("reference", project), "verify", *options).stdout)
    old = json.loads((project / "answer.json").read_bytes())
    assert (new["version"], new["verdict"], new["old"]) == (1, "agree", old["old"])
    assert fields(old) <= fields(new)


@pytest.fixture
def old_request(repository):  # noqa: F811
    """The server, with the branch that the release pushed and a request for it."""
    history = (STORED / "bot/history.txt").read_bytes()
    git(repository.server.bare, "fast-import", "--force", input=history)

    def add(name, **state):
        body = (STORED / "bot" / name).read_text("utf-8")
        repository.server.items.append(Item(1, BRANCH, "main", "Migrate", body, **state))
        repository.push({"more.py": "print 1\n"})
        return repository

    return add


def test_the_bots_stamp_says_that_the_draft_is_its_own(old_request):
    kept = old_request("draft.md", draft=True)
    assert "Updated" in kept.bot()
    assert not kept.request.draft
    assert kept.ask("show", f"{BRANCH}:more.py") == "print(1)"


def test_the_bots_stamp_says_that_it_closed_the_request_itself(old_request):
    assert "Opened" in old_request("withdrawn.md", state="closed").bot()
