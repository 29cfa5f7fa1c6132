"""What counts as the same printed line, and as the same array."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tfcodemod.verify.comparison import printed
from tfcodemod.verify.comparison.printed import same_words, words
from tfcodemod.verify.comparison.tolerance import Tolerance, gap_between
from tfcodemod.verify.probe import summary
from tfcodemod.verify.record import Line, Record, Site, read_record

SPECIFIED = (
    "<_BatchDataset element_spec=(TensorSpec(shape=(None, 4), dtype=tf.int64, name=None), "
    "TensorSpec(shape=(), dtype=tf.int32, name=None))>"
)


@pytest.mark.parametrize(
    ("code", "is_same"),
    [
        ("print(keras.__version__)", True),
        ("print('Python', sys.version)", True),
        ("print(loss, sys.version)", False),
        ("f()", False),
    ],
)
def test_a_version_counts_only_where_it_may_be_data(code, is_same):
    site = Site("main.py", 1, "<module>", code)
    old, new = (Line(0, site, text) for text in ("tensorflow.keras 2.2.4-tf", "keras 3.16.0"))
    assert printed.same_line(old, new, Record(), Record(), Tolerance()) is is_same


def test_a_type_is_compared_by_its_name():
    assert same_line("<dtype: 'float32'>", "float32")
    assert not same_line("<dtype: 'float32'>", "int32")


def same_line(old, new):
    return same_words(words(old, Record()), words(new, Record()), Tolerance())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("loss 0.693147", "loss 0.693151"),
        ("loss 0.125", "loss 0.126"),
        ("[1. 2.]", "[ 1.  2.]"),
        ("Namespace(a=[1, 2], b=3)", "Namespace(b=3, a=[1, 2])"),
        ("<class 'sklearn.utils.Bunch'>", "<class 'sklearn.utils._bunch.Bunch'>"),
        ("<BatchDataset shapes: ((?, 4), ()), types: (tf.int64, tf.int32)>", SPECIFIED),
        ("[0.5, u'a', 3L]", "[np.float32(0.5), 'a', 3]"),
        ("2019-03-01T10:00:59.12: step 1", "2026-12-25T21:14:02.9: step 1"),
        ("Writing to runs/1551434459", "Writing to runs/1798233242"),
        ("<Model at 0x7f3a5c0d2e10>", "<Model at 0x7f00aa0d2e58>"),
    ],
)
def test_lines_that_say_the_same(old, new):
    assert same_line(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("loss 0.693", "loss 0.699"),
        ("accuracy 0.5", "accuracy 0.6"),
        ("100001 rows", "100002 rows"),
        ("loss 0.5", "loss nan"),
        ("loss= 1.95 time= 0.31", "loss= 1.95 time= 0.02"),
        ("time steps: 20", "time steps: 30"),
        ("<class 'numpy.float32'>", "<class 'numpy.float64'>"),
        ("<BatchDataset shapes: ((?, 5), ()), types: (tf.int64, tf.int32)>", SPECIFIED),
        ("cat", "b'cat'"),
        ("1 2", "1 2 3"),
    ],
)
def test_lines_that_do_not(old, new):
    assert not same_line(old, new)


def value(array):
    event = json.loads(json.dumps(summary.summarise("x", array)))
    return read_record([{"kind": "final", "step": 0, "value": event}]).finals["x"]


def gap(old, new):
    return gap_between(value(old), value(new), Tolerance())


WEIGHTS = np.random.RandomState(0).randn(300, 200).astype("float32")


def test_the_summary_of_a_large_array_is_small():
    assert len(json.dumps(summary.summarise("x", np.tile(WEIGHTS, 50)))) < 1500


def test_rounding_is_no_difference():
    assert gap(WEIGHTS, np.nextafter(WEIGHTS, 9)) is None


def test_elements_that_move_differ_even_outside_the_sample():
    swapped = WEIGHTS.copy()
    swapped[[1, 2]] = swapped[[2, 1]]

    assert gap(WEIGHTS, swapped).part == "weighted sum"


@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(st.integers(0, WEIGHTS.size - 1))
def test_any_one_wrong_integer_or_nan_shows(place):
    labels, weights = np.zeros(WEIGHTS.size, int), WEIGHTS.flatten()
    labels[place], weights[place] = 1, math.nan

    assert gap(np.zeros_like(labels), labels)
    assert gap(WEIGHTS.flatten(), weights)


def test_a_huge_mask_excuses_nothing_else():
    assert gap([-1e9, 0.5, 0.5], [-1e9, 0.5, 0.7]).part == "element [2]"


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [([1, 2], [[1, 2]], "shape"), ([1, 2], [1.0, 2.0], "type"), ([b"a"], [b"b"], "element [0]")],
)
def test_other_differences_are_named(old, new, part):
    assert gap(old, new).part == part


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "KerasTensor(type_spec=TensorSpec(shape=(None, 4), dtype=tf.float32, name=None), "
            "name='dense/Relu:0', description=\"created by layer 'dense'\")",
            "<KerasTensor shape=(None, 4), dtype=float32, sparse=False, name=keras_tensor_1>",
        ),
        ("[<keras.layers.Conv4D object at 0x7f01>]", "[<Conv4D name=conv, built=True>]"),
        ("<tf.Variable 'a/b:0' shape=(4,)>", "<tf.Variable 'net/a/b:0' shape=(4,)>"),
    ],
)
def test_each_keras_may_describe_its_objects_in_its_own_way(old, new):
    assert same_line(old, new)
    assert not same_line(old, new.replace("4", "5"))
