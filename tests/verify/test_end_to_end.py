"""`migrate`, then `verify`, against the real TensorFlow 1.15.5."""

import re
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture
def endless_training(project):
    text = (PROGRAMS / "graph.py").read_text()
    text = text.replace("[8, 25]", "[shifted.get_shape()[0], 25]")
    project.write("main.py", text.replace("range(5)", "range(10**9)"))
    assert project.tfcodemod("migrate", ".").exit_code == 0
    return project.root / "main.py"


def test_a_migrated_training_script_agrees(project, endless_training, tf1_python):
    answer = project.answer("--steps", "20", "--html", "page.html", old_python=tf1_python)

    assert answer["verdict"] == "agree", answer["difference"]
    assert answer["old"]["tensorflow"] == "1.15.5"
    assert answer["old"]["steps"] == answer["new"]["steps"] == 20
    assert answer["new"]["final_values"] == answer["new"]["variables"] > 0
    curves = re.findall(r'<polyline class="(\w+)" points="(.*?)"', Path("page.html").read_text())
    # The first step is the initializer's.
    assert [(side, len(points.split())) for side, points in curves] == [("old", 19), ("new", 19)]


def test_a_difference_names_its_line_and_the_fixes_near_it(project, endless_training, tf1_python):
    wrong = "tf.compat.v2.image.resize"
    text = endless_training.read_text().replace("tf.image.resize_bilinear", wrong)
    endless_training.write_text(text)

    answer = project.answer("--steps", "3", old_python=tf1_python)

    assert answer["verdict"] == "differ"
    assert answer["difference"]["step"] == 2
    assert wrong in answer["site"]["code"]
    assert [(fix["rule"], fix["line"]) for fix in answer["fixes"]] == [("get-shape", 10)]


def test_a_vocabulary_made_from_a_set_is_comparable(project, tf1_python):
    project.write("words.py", "def unique(text):\n    return set(text.split()) | set(['pad'])\n")
    project.write(
        "main.py",
        "import copy, pickle, words\n"
        "class Own(set): pass\n"
        "found = words.unique('the quick brown fox jumps over a lazy dog')\n"
        "print(list(found), list(set('abcdefgh')))\n"
        "assert isinstance({1}, set) and isinstance(found, set) and not isinstance(found, Own)\n"
        "assert pickle.loads(pickle.dumps(found)) == copy.deepcopy(found) == found\n",
    )

    assert project.answer(old_python=tf1_python)["verdict"] == "agree"


def test_a_migrated_standalone_keras_script_agrees(project, tf1_python):
    project.write("main.py", (PROGRAMS / "standalone_keras.py").read_text())
    assert project.tfcodemod("migrate", ".").exit_code == 0

    answer = project.answer(old_python=tf1_python)

    assert answer["verdict"] == "agree", answer["difference"]
    assert answer["new"]["steps"] >= 6


@pytest.mark.parametrize(("last", "is_advised"), [(1.01, True), (1.5, False)])
def test_a_late_and_small_difference_is_put_down_to_rounding(project, tf1_python, last, is_advised):
    project.write(
        "main.py",
        "import sys\nimport tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()\n"
        f"for value in 1.0, 1.0, 1.0 if sys.version_info < (3, 8) else {last}:\n"
        "    tf.Session().run(tf.constant(value))\n",
    )

    answer = project.answer(old_python=tf1_python)

    assert answer["verdict"] == "differ"
    assert ("The first 2 steps agree" in answer["reason"]) == is_advised
