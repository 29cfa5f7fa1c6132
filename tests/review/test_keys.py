import json

import pytest

from tests.projects import LEGACY, rules_option, tfcodemod
from tests.review.terminal import editor
from tests.source.trees import contents, make

MIXED = {"a.py": "x.old()\nx.vague()\nx.old()\n", "b.py": "x.old()\n"}


@pytest.mark.parametrize(
    ("keys", "a", "b"),
    [
        ("ynny", "new vague old", "new"),
        ("nynn", "old exact old", "old"),
        ("an", "new vague new", "new"),
        ("fnn", "new vague new", "old"),
        ("nfn", "old exact new", "old"),
        ("sy", "old exact old", "old"),
        ("ydy", "new vague old", "new"),
        ("bynbbnyq", "old exact old", "old"),
        ("abq", "old vague old", "old"),
    ],
)
def test_each_key_covers_what_it_says(project, review, keys, a, b):
    make(project, MIXED)
    terminal = review().press(keys)
    assert not terminal.is_asking
    for name, methods in {"a.py": a, "b.py": b}.items():
        assert (project / name).read_text() == "".join(f"x.{m}()\n" for m in methods.split())
    assert terminal.status == 1


def test_other_keys_do_nothing_and_keys_can_be_typed_ahead(project, review):
    make(project, MIXED)
    terminal = review()
    terminal.process.send("x\x1b[Aéy\ny\ny\ny\n")
    assert terminal.status == 0


def test_accepting_every_safe_fix_gives_the_bytes_of_migrate(project, review, tmp_path):
    cells = [{"cell_type": "code", "source": ["import tensorflow as tf\n", "tf.Session()"]}]
    files = {
        **LEGACY,
        "layers.py": "import tensorflow as tf\r\nslim = tf.contrib.slim\r\nslim.flatten(x)\r\n",
        "notebook.ipynb": json.dumps({"cells": cells, "nbformat": 4}, indent=1),
        "requirements.txt": "tensorflow==1.15.0\n",
        "own.py": "x.close()\nx.open().root(x.old()).vague()\n",
    }
    migrated = make(tmp_path / "migrated", files)
    tfcodemod(migrated, "migrate", rules_option(migrated))
    make(project, files)
    terminal = review()
    while terminal.is_asking:
        terminal.press("n" if "unsafe: a guess" in terminal.text else "y")
    assert contents(project) == contents(migrated)
    assert "tf_legacy" in contents(project)


def test_a_fix_comes_with_the_one_that_it_needs(project, review):
    make(project, {"a.py": "x.close()\n", "b.py": "x.open()\n"})
    terminal = review()
    assert "Comes with 1 fix of opened" in terminal.text
    assert "b.py\n1 - x.open()\n  + x.start()" in terminal.text
    assert terminal.press("y").status == 0
    assert contents(project) == {"a.py": b"x.stop()\n", "b.py": b"x.start()\n"}


def test_a_fix_that_needs_a_declined_one_is_not_applied(project, review):
    make(project, {"a.py": "x.open()\nx.close()\n"})
    terminal = review().press("n")
    assert "a.py:2:1: safe [closed]" in terminal.text
    assert contents(project) == {"a.py": b"x.open()\nx.close()\n"}


def test_a_declined_fix_stays_out_when_its_like_has_to_wait_for_another(project, review):
    make(project, {"a.py": "x.old().root(1)\ny.root(2)\nx.root(1).root(3)\n"})
    review().press("yynyy")
    assert "y.root(2)" in (project / "a.py").read_text()


def test_an_edit_keeps_the_import_and_the_other_fixes_of_its_line(project, review):
    make(project, {"a.py": "x.root(y.old())\r\n"})
    terminal = review(EDITOR=editor(project, ("sqrt", "cbrt"))).press("ey")
    assert (project / "a.py").read_bytes().split(b"\r\n")[-2] == b"math.cbrt(y.new())"
    assert (project / "a.py").read_bytes().startswith(b"import math\r\n")
    assert terminal.status == 0


def test_an_edit_that_does_not_parse_is_refused_and_can_be_repaired(project, review):
    make(project, {"a.py": "x.old()\n"})
    terminal = review(EDITOR=editor(project, ("new()", "mine("), ("mine(", "mine(1)"))).press("e")
    assert "The edit is not taken" in terminal.text
    terminal.press("e")
    assert (project / "a.py").read_text() == "x.mine(1)\n"


@pytest.mark.parametrize(("program", "message"), [("true", "Nothing was"), ("false", "failed")])
def test_an_editor_that_saves_nothing_answers_nothing(project, review, program, message):
    make(project, {"a.py": "x.old()\n"})
    assert message in review(EDITOR=program).press("e").text


def test_ignoring_writes_a_comment_that_later_runs_obey(project, review):
    text = 'x.old().vague()  # why\nx.old("""\n""", \\\n  1)\ny.old(x.old())'
    make(project, {"a.py": text, "b.py": "x.old(x.vague())\n"})
    terminal = review().press("iiiiiyi")
    assert (project / "a.py").read_text() == (
        "x.old().vague()  # why  # tfcodemod: ignore[guessed, renamed]\n"
        'x.old("""\n""", \\\n  1)  # tfcodemod: ignore[renamed]\n'
        "y.old(x.old())  # tfcodemod: ignore[renamed]"
    )
    assert (project / "b.py").read_text() == "x.new(x.vague())  # tfcodemod: ignore[guessed]\n"
    assert terminal.status == tfcodemod(project, "check", rules_option(project)).exit_code == 0


def test_ignoring_in_a_requirements_file_writes_the_comment_above(project, review):
    make(project, {"requirements.txt": "tensorflow==1.15.0\n", **LEGACY})
    terminal = review()
    while terminal.is_asking:
        terminal.press("i" if "\nrequirements.txt:1" in terminal.text else "y")
    expected = "# tfcodemod: ignore[requirements]\ntensorflow==1.15.0\n"
    assert (project / "requirements.txt").read_text() == expected
    assert tfcodemod(project, "check").exit_code == 0


def test_ignoring_in_a_notebook(project, review):
    sources = ["!pip install tensorflow==1.15.0", "import tensorflow as tf\ntf.Session().old()"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    make(project, {"a.ipynb": json.dumps({"cells": cells, "nbformat": 4})})
    terminal = review()
    while terminal.is_asking:
        terminal.press(
            "i" if "notebook-installs" in terminal.text or "renamed" in terminal.text else "y"
        )
    install, code = (
        cell["source"] for cell in json.loads((project / "a.ipynb").read_text())["cells"]
    )
    assert install == f"# tfcodemod: ignore[notebook-installs]\n{sources[0]}"
    assert code.endswith("tf.Session().old()  # tfcodemod: ignore[renamed]")
    assert tfcodemod(project, "check", rules_option(project)).exit_code == 0
