"""Converts a small graph program."""

from tests.golden_cases import migrate
from tests.source.trees import make

HEAD = """\
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 2])
w = tf.Variable([[1.0], [2.0]])
y = tf.matmul(x, w)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
rows = np.ones([1, 2])
"""


def convert(folder, files, **settings):
    """Gives the new text of `main.py`, and the findings."""
    files = {"main.py": files} if isinstance(files, str | bytes) else files
    make(folder, {**files, "requirements.txt": "tensorflow==1.15.5\n"})
    findings, _ = migrate(folder, target="native", **settings)
    return (folder / "main.py").read_bytes().decode(), findings


def is_converted(text):
    return "converted (native)" in text and "compat.v1" not in text
