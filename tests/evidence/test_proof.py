"""A fix that depends on the era or the dialect is safe only with proof."""

import json

import pytest

TF = "import tensorflow as tf\n"
GRAPH = TF + "x = tf.placeholder(tf.float32)\n"
DROPOUT = TF + "print(tf.nn.dropout(tf.ones([2]), 0.9))\n"
HALVES = "print(7 / 2, round(2.5))\n"
DUMMIES = "import pandas as pd\nprint(pd.get_dummies(pd.Series(['a'])))\n"
KERAS = "from tensorflow import keras\nmodel = keras.Sequential([keras.layers.Dense(1)])\n"
OLD_PIN, NEW_PIN = "tensorflow==1.15.5\n", "tensorflow>=2.18\n"


def notebook(code, version):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "source": code}
    metadata = {"language_info": {"name": "python", "version": version}}
    return json.dumps({"cells": [cell], "metadata": metadata, "nbformat": 4})


WORKING = {
    "a session that only configures the GPU": TF
    + "session = tf.compat.v1.Session(config=tf.compat.v1.ConfigProto())\nprint(tf.constant(1))\n",
    "a return after a test of the version": TF
    + "def run(x):\n    if tf.__version__ >= '2':\n        return x\n"
    + "    return tf.Session().run(x)\nprint(run(tf.constant(1)))\n",
    "the version in a variable": TF
    + "MAJOR = int(tf.__version__[0])\nif MAJOR < 2:\n    tf.Session()\n",
    "a fallback in a handler": TF
    + "try:\n    print(tf.ones(1) + 1)\nexcept TypeError:\n    tf.Session()\n",
    "an old name in a try": TF
    + "try:\n    print(tf.Session())\nexcept Exception:\n    print(tf.ones(1))\n",
    "a function that nothing calls": TF + "def old():\n    tf.Session()\nprint(tf.ones(1))\n",
    "one of two modes": TF
    + "import sys\nif sys.argv[1:]:\n    tf.Session()\nelse:\n    print(tf.ones(1))\n",
    "an annotation that is not evaluated": "from __future__ import annotations\n"
    + TF
    + "def f(session: tf.Session): pass\nprint(tf.ones(1))\n",
    "input_shape": TF + "print(tf.keras.layers.Dense(2, input_shape=(3,)))\n",
    "a method of the project's own": KERAS
    + "class Meter:\n    def reset_states(self): pass\nMeter().reset_states()\n",
    "Keras 2 that nothing calls": KERAS + "def old():\n    model.fit_generator([])\n",
    "a stale name": "def show(x):\n    return x if x else unicode(x)\nshow(1)\n" + HALVES,
    "a name after a return": "def show(x):\n    if x:\n        return x\n    return unicode(x)\n"
    + "show(1)\n"
    + HALVES,
    "a loop that may not run": "import sys\nfor p in sys.argv[1:]:\n    import cPickle\n" + HALVES,
    "a name from a star": "from functools import *\nreduce(max, [1])\n" + HALVES,
    "a stale #! line": "#!/usr/bin/env python2\n" + HALVES,
}


@pytest.mark.parametrize("source", WORKING.values(), ids=WORKING)
def test_working_code_keeps_its_mode_keras_and_arithmetic(tree, source):
    tree.write({"main.py": source}).run("migrate")
    after = tree["main.py"]
    added = ("disable_v2_behavior", "compat.v1 as tf", "TF_USE_LEGACY", "tf_keras", "//", "legacy")
    assert [word for word in added if word in after] == []


PROVEN = {
    "on import": {"main.py": GRAPH},
    "through calls": {
        "main.py": "import net\nif __name__ == '__main__':\n    net.Net().build()\n",
        "net.py": TF + "class Net:\n    def build(self):\n        self.add()\n"
        "    def add(self):\n        tf.placeholder(tf.float32)\n",
    },
    "on every path that uses TensorFlow": {
        "main.py": TF + "import sys\nif sys.argv[1:]:\n    tf.Session()\nelse:\n    tf.log(1.0)\n"
    },
    "past a check of the arguments": {
        "main.py": TF + "import sys\nprint(tf.ones(1))\nif not sys.argv[1:]:\n    sys.exit(2)\n"
        "tf.Session()\n"
    },
    "a pin": {"main.py": DROPOUT, "requirements.txt": OLD_PIN},
    "a pin that is included": {
        "main.py": DROPOUT,
        "requirements.txt": "-r requirements-ml.txt\n",
        "requirements-ml.txt": OLD_PIN,
    },
    "a Pipfile": {"main.py": DROPOUT, "Pipfile": '[packages]\ntensorflow = "==1.15"\n'},
    "Python 2": {"main.py": DROPOUT + "print 1\n"},
    "the setting": {"main.py": DROPOUT, "pyproject.toml": '[tool.tfcodemod]\nfrom = "tf1"\n'},
}


@pytest.mark.parametrize("files", PROVEN.values(), ids=PROVEN)
def test_what_proves_tensorflow_1(tree, files):
    assert tree.write(files).grades("v1-behavior") == {"safe"}


HINTED = {
    "nothing to go on": ({"main.py": DROPOUT}, "meant something else"),
    "nothing calls it": ({"main.py": TF + "def f():\n    tf.Session()\n"}, "`tensorflow.Session`"),
    "a second file": (
        {"main.py": DROPOUT, "requirements.txt": "tensorflow\n", "requirements-old.txt": OLD_PIN},
        "requirements-old.txt pins",
    ),
    "a farther file": (
        {"new/main.py": DROPOUT, "new/requirements.txt": "tensorflow\n", "setup.py": repr(OLD_PIN)},
        "setup.py pins",
    ),
    "a name against a pin": ({"main.py": GRAPH, "requirements.txt": NEW_PIN}, "proofs disagree"),
    "a pin against syntax": (
        {"main.py": DROPOUT + "print(n := 1)\n", "requirements.txt": OLD_PIN},
        "syntax of Python 3.8",
    ),
}


@pytest.mark.parametrize(("files", "hint"), HINTED.values(), ids=HINTED)
def test_hints_change_nothing_and_the_summary_asks(tree, files, hint):
    before = tree.write(files).files()
    result = tree.run("migrate")
    summary = result.stdout.partition("Only hints")[2]
    assert (result.exit_code, tree.files()) == (1, before)
    assert "main.py" in summary and hint in summary and "tf1`" in summary
    assert tree.run("migrate", "--from=tf1").exit_code == 0
    assert any(b"disable_v2_behavior" in data for data in tree.files().values())


def test_the_flag_can_deny_a_hint(tree):
    tree.write({"main.py": DROPOUT + "def f():\n    return xrange(round(7 / 2))\n"})
    assert tree.run("migrate").exit_code == 1
    assert tree.run("migrate", "--from=current").exit_code == 0
    assert tree.files() == {
        "main.py": f"{DROPOUT}def f():\n    return range(round(7 / 2))\n".encode()
    }
    assert tree.run("check").stdout.count("[python2") == 0


@pytest.mark.parametrize(
    "today",
    [
        {"requirements.txt": NEW_PIN},
        {"main.py": DROPOUT + "print(float(tf.reduce_sum([1])))\n"},
        {"main.py": DROPOUT + "for row in tf.data.Dataset.range(2).batch(1): pass\n"},
        {"main.py": DROPOUT + "match 1:\n    case 1: pass\n"},
    ],
)
def test_signs_of_today_outweigh_hints(tree, today):
    tree.write({"main.py": DROPOUT, "requirements-old.txt": OLD_PIN} | today)
    assert tree.findings() == []


def test_code_that_was_moved_to_compat_v1_by_hand_keeps_its_new_libraries(tree):
    source = "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()\n" + DUMMIES
    assert tree.write({"main.py": source}).grades("library-arguments") == {"unsafe"}
    assert tree.write({"requirements.txt": NEW_PIN}).findings() == []


@pytest.mark.parametrize(
    ("line", "grades"),
    [
        ("keras.optimizers.SGD(lr=0.1)", {"safe"}),
        ("model.fit_generator([])", {"safe"}),
        ("keras.metrics.Mean().reset_states()", {"safe"}),
        ("keras.layers.LocallyConnected1D(1, 1)", {"safe"}),
        ("model.fit([])", {"unsafe"}),
        ("keras.preprocessing.text.Tokenizer()", {"unsafe"}),
        ("keras.ops.sum([1])", set()),
    ],
)
def test_what_keras_3_refuses_proves_keras_2(tree, line, grades):
    assert tree.write({"main.py": KERAS + line}).grades("legacy-keras") == grades


@pytest.mark.parametrize(
    ("source", "rule", "day", "grades"),
    [
        (DROPOUT, "v1-behavior", "2019-09-29", {"safe"}),
        (DROPOUT, "v1-behavior", "2019-09-30", {"unsafe"}),
        (DROPOUT, "v1-behavior", "1980-01-01", {"unsafe"}),
        (WORKING["a loop that may not run"], "python2-division", "2017-01-01", {"safe"}),
        (WORKING["a loop that may not run"], "python2-division", "2021-01-01", {"unsafe"}),
        (KERAS, "legacy-keras", "2023-11-01", {"safe"}),
        (KERAS, "legacy-keras", "2024-01-01", {"unsafe"}),
        (DUMMIES, "library-arguments", "2023-01-01", {"safe"}),
        (DUMMIES, "library-arguments", "2023-06-01", set()),
    ],
)
def test_dates_in_git(tree, source, rule, day, grades):
    tree.write({"main.py": source}).commit(day).write({"README": "Later"}).commit()
    assert tree.grades(rule) == grades


@pytest.mark.parametrize("changed", ["main.py", "net.py", "requirements.txt"])
@pytest.mark.parametrize("is_committed", [True, False])
def test_a_later_change_to_a_program_or_its_pins_ends_that_proof(tree, changed, is_committed):
    files = {"main.py": "import net\n", "net.py": DROPOUT, "requirements.txt": "tensorflow\n"}
    tree.write(files).commit("2018-01-01")
    assert tree.grades("compat-v1-import") == {"safe"}
    tree.write({changed: files[changed] + "# Later\n"})
    assert (tree.commit() if is_committed else tree).grades("compat-v1-import") == {"unsafe"}


def test_dates_hold_in_a_checkout_with_other_line_ends(tree):
    tree.write({"main.py": DROPOUT}).commit("2018-01-01")
    tree.write({"main.py": DROPOUT.replace("\n", "\r\n")})
    assert tree.grades("v1-behavior") == {"safe"}


def test_a_pin_that_moved_on_alone_is_no_proof_against_the_code(tree):
    tree.write({"main.py": GRAPH, "requirements.txt": OLD_PIN}).commit("2018-01-01")
    tree.write({"requirements.txt": "tensorflow==2.11.1\n"}).commit("2023-03-01")
    assert tree.grades("v1-behavior") == {"safe"}


@pytest.mark.parametrize(("version", "grades"), [("2.7.12", {"safe"}), ("3.6.9", set())])
def test_a_notebook_records_its_kernel(tree, version, grades):
    assert tree.write({"a.ipynb": notebook(HALVES, version)}).grades("python2-division") == grades


@pytest.mark.parametrize(
    ("files", "grades"),
    [
        ({"old/train.py": GRAPH}, {"unsafe"}),
        ({"old/train.py": GRAPH, "old/requirements.txt": OLD_PIN}, {"unsafe"}),
        ({"old/train.py": GRAPH, "requirements.txt": "pandas>=2.1\nnumpy>=2\n"}, set()),
        ({"requirements.txt": "pandas==1.3.5\n"}, {"safe"}),
        ({"requirements.txt": "tensorflow==2.15.1\npandas==2.2.0\n"}, set()),
        ({}, set()),
    ],
)
def test_a_script_without_tensorflow(tree, files, grades):
    assert tree.write({"table.py": DUMMIES} | files).grades("library-arguments") == grades


@pytest.mark.parametrize(
    ("old", "new", "helper"),
    [
        ("print 1\n", "print(f'{1}')\n", HALVES),
        ("print 1\n", "print(1)\n", HALVES),
        (GRAPH, TF + "tf.ones(1).numpy()\n", DROPOUT),
        (GRAPH, "print(1)\n", DUMMIES),
    ],
)
def test_a_helper_of_an_old_and_a_working_program_is_left_and_reported(tree, old, new, helper):
    files = {"old.py": old + "import helper\n", "new.py": new + "import helper\n"}
    result = tree.write(files | {"helper.py": helper}).run("migrate")
    assert (tree["helper.py"], tree["new.py"]) == (helper, files["new.py"])
    assert tree["old.py"] != files["old.py"]
    assert result.exit_code == 1
    assert "helper.py" in {found["path"] for found in tree.clone().findings()}


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({}, ["--from=old=tf1,new=current"]),
        ({}, ["--from=current", "--from=old/=tf1"]),
        ({"pyproject.toml": '[tool.tfcodemod]\nfrom = ["current", "old=tf1"]\n'}, []),
        ({"pyproject.toml": '[tool.tfcodemod.from]\nold = "tf1"\nnew = "current"\n'}, []),
        ({"old/setup.cfg": "[tfcodemod]\nfrom = tf1\n"}, ["--from=new=current"]),
    ],
)
def test_the_origin_of_a_folder(tree, files, flags):
    tree.write({"old/main.py": DROPOUT, "new/main.py": DROPOUT} | files)
    assert tree.run("migrate", *flags).exit_code == 0
    assert "compat.v1" in tree["old/main.py"]
    assert tree["new/main.py"] == DROPOUT


@pytest.mark.parametrize(("flag", "said"), [("tf3", "is not one of"), ("gone=tf1", "no 'gone'")])
def test_a_wrong_origin(tree, flag, said):
    result = tree.write({"main.py": GRAPH}).run("migrate", "--from", flag)
    assert (result.exit_code, tree["main.py"]) == (2, GRAPH)
    assert said in result.stderr


@pytest.mark.parametrize(("other", "is_proof"), [("len([])", True), ("tf.ones(1)", False)])
def test_a_failing_test_is_proof_unless_another_works_with_tensorflow(tree, other, is_proof):
    source = (
        "import tensorflow as tf\n\nclass Test(tf.test.TestCase):\n"
        "    def test_old(self):\n        tf.placeholder(tf.float32)\n"
        f"    def test_other(self):\n        {other}\n"
    )
    tree.write({"model_test.py": source}).run("migrate")
    assert ("disable_v2_behavior" in tree["model_test.py"]) == is_proof
