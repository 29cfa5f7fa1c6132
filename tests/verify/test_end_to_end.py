"""`migrate`, then `verify`, against the real TensorFlow 1.15.5."""

import re
from pathlib import Path

import pytest

from tests.verify.conftest import migrated
from tfcodemod.verify.running.runner import Job, Side
from tfcodemod.verify.running.runs import Live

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


def test_a_difference_names_its_line_and_the_fixes_near_it(project, endless_training, pythons):
    wrong = "tf.compat.v2.image.resize"
    text = endless_training.read_text().replace("tf.image.resize_bilinear", wrong)
    endless_training.write_text(text)

    answer = project.answer("--steps", "3", **pythons)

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


def test_a_migrated_standalone_keras_script_agrees(project, pythons):
    project.write("main.py", (PROGRAMS / "standalone_keras.py").read_text())
    assert "Left: 1 finding" in (said := project.tfcodemod("migrate", "--from=tf1", ".").output)
    assert "[optimizer-race]" in said

    answer = project.answer(**pythons)

    assert answer["verdict"] == "agree", answer["difference"]
    assert answer["new"]["steps"] >= 6
    assert "counts an optimizer's steps" in answer["notes"][0]


def test_a_stateful_layer_of_standalone_keras_agrees(project, pythons):
    project.write("requirements.txt", "keras==2.2.4\ntensorflow==1.15.5\n")
    project.write(
        "main.py",
        "import keras\nimport numpy as np\n"
        "layer = keras.layers.SimpleRNN(2, stateful=True, batch_input_shape=(1, 2, 1))\n"
        "model = keras.Sequential([layer])\nmodel.compile(keras.optimizers.SGD(0.5), 'mse')\n"
        "for _ in range(3):\n    model.train_on_batch(np.ones((1, 2, 1)), np.ones((1, 2)))\n",
    )
    assert "[optimizer-race]" in project.tfcodemod("migrate", ".").output

    answer = project.answer(**pythons)

    assert answer["verdict"] == "agree", answer["difference"]
    assert "a layer's next state" in answer["notes"][0]


class TestRounding:
    """Adam takes whole steps on the gradient of a bias before a batch norm, which is all noise."""

    OLD = (PROGRAMS / "noisy_bias.py").read_text()
    ROUNDED_OTHERWISE = OLD.replace("tf.matmul(x, w) + b", "(tf.matmul(3 * x, w) + 3 * b) / 3")

    def answer(self, project, pythons, new):
        migrated(project, self.OLD, new)
        return project.answer(old_python=pythons["old_python"], new_python=pythons["old_python"])

    def test_what_it_moves_in_the_old_code_may_move_in_the_new(self, project, pythons):
        answer = self.answer(project, pythons, self.ROUNDED_OTHERWISE)

        assert (answer["verdict"], answer["basis"]["within_rounding"]) == ("agree", 1)

    def test_it_excuses_nothing_else(self, project, pythons):
        answer = self.answer(project, pythons, self.ROUNDED_OTHERWISE.replace("0.01)", "0.0102)"))

        assert answer["verdict"] == "differ"


def test_an_update_is_a_step_where_a_library_takes_the_gradient(project, pythons):
    project.write(
        "main.py",
        "import tensorflow.compat.v1 as tf\ntf.enable_eager_execution()\nw = tf.Variable(1.0)\n"
        "while True:\n    tf.train.GradientDescentOptimizer(0.1).minimize(lambda: w * w)\n",
    )

    verdict = project.verify("--steps=3", "--timeout=60", **pythons).stdout

    assert verdict.startswith("Agree. Compared 1 variable, 1 final value in 3 steps.")


def test_what_tensorflow_prints_is_compared(project, pythons):
    old = "import tensorflow as tf\ntf.compat.v1.enable_eager_execution()\ntf.print(tf.exp(1.0))\n"
    migrated(project, old, old.replace("1.0", "2.0"))

    difference = project.answer(**pythons)["difference"]

    assert (difference["old"][:5], difference["new"][:5]) == ("2.718", "7.389")


@pytest.mark.parametrize("python", ["old_python", "new_python"])
def test_a_race_is_settled_with_the_reads_first(pythons, python):
    job = Job(PROGRAMS, ["python", "race.py"])
    runs = Live(python, job, lambda: Side({}, pythons[python]), print)

    settled = runs.settled().first()

    assert [line.text for line in settled.lines] == ["16.0 32.0 1.0"]
    assert settled.notes[0].startswith("`w` is written at race.py:7 and read at race.py:5")


def test_the_variables_of_a_custom_cell_agree_and_so_does_their_checkpoint(project, pythons):
    project.write("main.py", (PROGRAMS / "cell.py").read_text())
    project.write("requirements.txt", "tensorflow==1.15.5\n")

    answer = project.answer(**pythons)

    assert answer["verdict"] == "agree", answer["difference"]
    assert answer["new"]["variables"] == 1
    assert not [each for each in answer["basis"]["not_compared"] if ".index" in each]
    assert answer["basis"]["files"] >= 1


class TestAPort:
    OLD, NEW = ((PROGRAMS / name).read_text() for name in ("session.py", "session_port.py"))

    def test_it_starts_from_the_same_weights_in_another_order(self, project, pythons):
        migrated(project, self.OLD, self.NEW)

        assert project.verify(**pythons).stdout.splitlines()[0] == (
            "Agree. Compared 5 variables, 5 final values, 4 printed lines in 5 steps, without "
            "pairing calls. Not compared: the variable `global_step` (one side only)."
        )

    def test_a_weight_that_a_later_session_only_starts_anew_keeps_its_end(self, project, pythons):
        old = (
            "import tensorflow as tf\nconfig = tf.ConfigProto(log_device_placement=True)\n"
            "for start in 1.0, 2.0:\n  w = tf.Variable(start)\n"
            "  with tf.Session(config=config) as sess:\n"
            "    sess.run(tf.global_variables_initializer())\n"
            "    print(sess.run(w.assign_add(1.0)))\n"
        )
        new = (
            "import tensorflow as tf\nfor start in 1.0, 2.0:\n"
            "  print(tf.Variable(start).assign_add(1.0).numpy())\n"
        )
        migrated(project, old, new)

        answer = project.answer(**pythons)

        assert (answer["verdict"], answer["basis"]["final_values"]) == ("agree", 2), answer

    def test_the_mnist_reader_shuffles_alike_on_both_sides(self, project, pythons):
        project.write("requirements.txt", "tensorflow==1.15.5\n")
        project.write(
            "main.py",
            "import numpy\nfrom tensorflow.examples.tutorials.mnist import input_data\n"
            "input_data.read_data_sets('.', fake_data=True)\nprint(numpy.random.permutation(9))\n",
        )

        assert project.answer(**pythons)["verdict"] == "agree"

    def test_keras_3_takes_batches_in_the_old_order_and_stops_with_them(self, project, pythons):
        old = (PROGRAMS / "standalone_keras.py").read_text().replace(" BatchNormalization(),", "")
        old = old.replace("LSTM(4, input_shape=(3, 2))", "Dense(2, input_shape=(2,)), Dense(2)")
        old = old.replace("(12, 3, 2)", "(12, 2)").replace("(1, 2)", "1")
        migrated(project, old, old.replace("layers.normalization", "layers"))

        answer = project.answer("--steps=4", **pythons)

        assert (answer["verdict"], answer["new"]["steps"]) == ("agree", 4), answer["difference"]

    def test_the_state_of_an_old_batch_norm_needs_no_counterpart(self, project, pythons):
        program = (
            "import keras, numpy\nx = numpy.random.rand(4, 2)\n"
            "model = keras.Sequential([keras.layers.BatchNormalization(input_shape=(2,))])\n"
            "print(model.predict(x, verbose=0))\n"
        )
        migrated(project, program, program)

        assert project.verify(**pythons).stdout.splitlines()[0] == (
            "Agree. Compared 1 result, 4 variables, 4 final values, 4 printed lines, without "
            "pairing calls."
        )

    def test_a_reference_follows_it_as_far_as_both_came(self, project, pythons, tmp_path):
        reference = tmp_path / "old.json"
        project.write("main.py", self.OLD)
        project.verify("--steps=3", "--save-reference", reference, **pythons)

        def answer(text):
            project.write("main.py", text)
            new = pythons["new_python"]
            return project.answer("--reference", reference, old_python=None, new_python=new)

        assert "5 final values, 2 printed lines, as far as update 2," in answer(self.NEW)["reason"]
        origin = answer(self.NEW.replace("Adam(0.05", "Adam(0.04"))["origin"]
        assert origin["subject"] == "`first/kernel` after update 1"
        assert "Adam(0.04" in origin["site"]["code"]
