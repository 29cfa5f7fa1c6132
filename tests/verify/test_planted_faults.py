"""Old programs on the real TensorFlow 1.15.5, against ports to today's with one fault each."""

import functools
from pathlib import Path

import pytest

from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.judge import judge
from tfcodemod.verify.reference import Recording
from tfcodemod.verify.result import Verdict, compared
from tfcodemod.verify.running.runner import Job, Side, Variant, run

PROGRAMS = Path(__file__).with_name("programs")
SET_UP = """import os
os.environ["TF_USE_LEGACY_KERAS"] = "1"
import tensorflow.compat.v1 as tf
tf.disable_v2_behavior()
keras = tf.keras
"""
LSTM = "keras.layers.LSTMCell(4"

# The program, its text, what replaces it, and text of the line to blame if that is another.
FAULTS = {
    "dropout's rate for its keep probability": ("graph", "(hidden, 0.8)", "(hidden, rate=0.8)"),
    "half-pixel resizing": ("graph", "image.resize_bilinear", "compat.v2.image.resize"),
    "lost TensorArray write": ("graph", "rows = rows.write", "rows.write"),
    "renamed variable": ("graph", '"head"', '"output"'),
    "missing batch-norm updates": (
        "graph",
        "tf.get_collection(tf.GraphKeys.UPDATE_OPS)",
        "[]",
        "batch_normalization",
    ),
    "Keras's batch-norm momentum": ("graph", "momentum=0.9, ", ""),
    "gradient into the labels": ("graph", "with_logits(", "with_logits_v2("),
    "initializer's default deviation": ("graph", "initializer(0, 0.3)", "initializer(0, 0.05)"),
    "Keras's leaky slope": (
        "graph",
        "tf.nn.leaky_relu(hidden, 0.2)",
        "keras.layers.LeakyReLU()(hidden)",
    ),
    "variable of another shape": ("graph", "rows.stack(), 3", "rows.stack(), 4"),
    "true division in fed data": ("graph", "batch / 2", "batch // 2"),
    "true division in printed output": ("graph", "step // 2", "step / 2"),
    "removed function": ("graph", "tf.reduce_mean", "tf.contrib.losses.compute_weighted_loss"),
    "changed LSTM default": ("layers", LSTM, LSTM + ', recurrent_activation="sigmoid"'),
    "Keras 3's hard sigmoid": ("layers", '"hard_sigmoid"', "lambda x: tf.nn.relu6(x + 3) / 6"),
    "ignored learning rate": ("layers", "SGD(0.5)", "SGD()"),
    "floor division in NumPy": ("eager", "pixels /= 4", "pixels //= 4"),
    "eager dropout rate": ("eager", "(hidden, 0.8)", "(hidden, rate=0.8)"),
    "eager layer's activation": ("eager", '"hard_sigmoid"', '"sigmoid"'),
    "eager optimizer's momentum": ("eager", "(0.1, 0.9)", "(0.1, 0.5)"),
}


def ported(name):
    text = (PROGRAMS / f"{name}.py").read_text()
    return text.replace("import keras\n", "").replace("import tensorflow as tf\n", SET_UP)


def recording(name, text, python):
    """One traced run stands for all the runs of a side, which halves the time of these tests."""
    script = f"{name}.py"
    side = Side({script: text.encode()}, python)
    record = run(Job(PROGRAMS, ["python", script]), side, Variant(trace=0))
    return Recording(record, record)


@functools.cache
def original(name, python):
    return recording(name, (PROGRAMS / f"{name}.py").read_text(), python)


def verify(name, pythons, text):
    new = recording(name, text, pythons["new_python"])
    return judge(Job(PROGRAMS, []), original(name, pythons["old_python"]), new, Tolerance())


@pytest.mark.parametrize("name", ["graph", "layers", "eager"])
def test_a_faithful_port_agrees(name, pythons):
    result = verify(name, pythons, ported(name))

    assert result.verdict is Verdict.AGREE, result.difference or result.reason
    assert result.old.tensorflow == "1.15.5"
    assert all(compared(result.old).values())


def test_every_source_of_randomness_gives_both_sides_the_same_draws(pythons):
    result = verify("draws", pythons, ported("draws"))

    assert result.verdict is Verdict.AGREE, result.difference or result.reason
    first, second = result.old.steps[:2]
    assert [value.sample for value in first.values] != [value.sample for value in second.values]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_at_its_line(fault, pythons):
    name, right, wrong, *blamed = FAULTS[fault]
    faithful = ported(name)
    assert faithful.count(right) == 1
    line = faithful[: faithful.index(blamed[0] if blamed else right)].count("\n") + 1

    result = verify(name, pythons, faithful.replace(right, wrong))

    assert result.verdict is Verdict.DIFFER, result.reason
    assert str(result.site) == f"{name}.py:{line}", (result.difference, result.origin)
