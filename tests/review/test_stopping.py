import os
import signal

import pytest

from tests.projects import tfcodemod
from tests.review.terminal import editor
from tests.source.trees import contents, make

THREE = {"a.py": "a.old()\nb.old()\nc.old()\n"}


@pytest.mark.parametrize("key", ["q", "\x03", "\x04"], ids=["q", "Ctrl-C", "Ctrl-D"])
def test_stopping_keeps_what_was_accepted_and_undo_takes_it_back(project, review, key):
    before = contents(make(project, THREE))
    assert "the 2 fixes not answered" in review().press("y" + key).text
    assert contents(project) == {"a.py": b"a.new()\nb.old()\nc.old()\n"}
    tfcodemod(project, "undo")
    assert contents(project) == before
    assert "Fix 1 of 3" in review().text


@pytest.mark.parametrize("how", ["kill", "closed terminal"])
def test_an_ending_from_outside_keeps_what_was_accepted(project, review, how):
    make(project, {**THREE, "b.py": "b.old()\n"})
    process = review("--jobs=2").press("y").process
    if how == "kill":
        process.kill(signal.SIGTERM)
    else:
        process.ptyproc.fileobj.close()
        os.killpg(process.pid, signal.SIGHUP)
    process.wait()
    assert (project / "a.py").read_text() == "a.new()\nb.old()\nc.old()\n"


def test_a_later_review_goes_on_and_each_has_its_own_undo(project, review):
    make(project, THREE)
    review(EDITOR=editor(project, ("new", "mine"))).press("enq")
    terminal = review()
    assert "Fix 3 of 3" in terminal.text
    assert "with 1 fix" in terminal.press("y").text
    assert (project / "a.py").read_text() == "a.mine()\nb.old()\nc.new()\n"
    tfcodemod(project, "undo")
    assert (project / "a.py").read_text() == "a.mine()\nb.old()\nc.old()\n"


def test_declined_fixes_come_up_again_after_the_end_or_with_back(project, review):
    make(project, THREE)
    review().press("nyq")
    assert "a.py:1" in review().press("b").text
    review().press("n")
    assert review().press("yy").status == 0
    assert not (project / ".tfcodemod/review.json").exists()


def test_a_review_in_many_sittings_gives_the_bytes_of_migrate(project, review, tmp_path):
    """The first fix erases the only sign that the others are needed."""
    files = {
        "a.py": "print 1\nimport tensorflow as tf\ntf.contrib.tpu.RunConfig()\nrange(7 / 2)\n",
        "requirements.txt": "tensorflow\n",
    }
    migrated = make(tmp_path / "migrated", files)
    tfcodemod(migrated, "migrate")
    make(project, files)
    while (terminal := review().press("y")).is_asking:
        terminal.press("q")
    assert contents(project) == contents(migrated)
    assert "7 // 2" in (project / "a.py").read_text()


def test_an_edit_between_two_reviews_is_kept(project, review):
    make(project, THREE)
    review().press("yq")
    make(project, {"a.py": "a.new()\nmine = 1\nc.old()\n"})
    review().press("y")
    assert (project / "a.py").read_text() == "a.new()\nmine = 1\nc.new()\n"


def test_other_rules_in_a_later_review_take_nothing_back(project, review):
    make(project, {"a.py": "x.old()\nx.vague()\n"})
    review().press("yq")
    review("--select=guessed").press("y")
    assert (project / "a.py").read_text() == "x.new()\nx.exact()\n"


@pytest.mark.parametrize("content", ["{", "[]", '{"version": 2}', '{"version": 1, "files": 3}'])
def test_an_unusable_bookmark_is_passed_over(project, review, content):
    make(project, {**THREE, ".tfcodemod/review.json": content})
    assert review().press("a").status == 0


def test_a_file_changed_meanwhile_is_not_overwritten_nor_is_its_fix_half_applied(project, review):
    make(project, {"a.py": "x.close()\n", "b.py": "x.open()\n", "c.py": "x.old()\n"})
    terminal = review().press("y")
    make(project, {"b.py": "mine = 1\n"})
    assert "b.py:1: error: was changed during the review" in terminal.press("y").text
    assert contents(project) == {
        "a.py": b"x.close()\n",
        "b.py": b"mine = 1\n",
        "c.py": b"x.new()\n",
    }
    assert terminal.status == 2
