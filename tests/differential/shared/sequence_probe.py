"""Padded sequences and a graph for each case, for the programs about recurrent models."""

import contextlib

import numpy as np
import probe
import tensorflow as tf
from arrays import fixed, show

LENGTHS = [4, 2, 3]


@contextlib.contextmanager
def case(name):
    print("case", name)
    with tf.Graph().as_default():
        yield


def sequences(name="x", depth=3, known=True):
    """A [3, 4, depth] batch. Unless `known`, the graph does not know its batch size or length."""
    shape = [3, 4, depth] if known else [None, None, depth]
    return tf.placeholder_with_default(fixed(name, [3, 4, depth]), shape)


def open_session():
    """Optimising these loops anew for each fetch would take most of the time."""
    config = tf.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    config.graph_options.optimizer_options.opt_level = tf.OptimizerOptions.L0
    return tf.Session(config=config)


def report(outputs, inputs=(), checkpoint=False, gradients=True, shapes=True):
    """As `probe.report`, with the static shapes and the value of each variable that starts flat."""
    if shapes:
        print("shapes", [tensor.shape.as_list() for tensor in tf.nest.flatten(outputs)])
    probe.show_variables()
    with open_session() as session:
        probe.initialize(session)
        starts = session.run(tf.global_variables())
        print("start", [f"{x.flat[0]:.4f}" if np.ptp(x) == 0 else "random" for x in starts])
        probe.fill(session)
        if checkpoint:
            probe.restore_old_checkpoint(session)
        show("output", session.run(outputs))
        if gradients:
            probe.show_gradients(session, outputs, inputs)
