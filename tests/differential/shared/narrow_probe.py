"""Runs a large network with only a few filters a layer, so that its checkpoint is small."""

import numpy as np
import probe
import tensorflow as tf
from arrays import fixed, show
from sequence_probe import open_session

FILTERS = 2


def narrowed(getter, name, shape, **options):
    """A custom getter. Its initial values are flat, so only the checkpoint can supply others."""
    shape = tf.TensorShape(shape).as_list()
    if name.endswith(("/weights", "/biases")):
        shape[-1] = FILTERS
    return getter(name, shape, **{**options, "initializer": tf.zeros_initializer()})


def value_for(variable):
    """Mostly positive, and scaled so that neither signal nor gradient dies out with depth."""
    name, shape = variable.op.name, variable.shape.as_list()
    if name.endswith("/weights"):
        return fixed(name, shape, -0.5, 2.5) / np.prod(shape[:-1])
    if name.endswith(("/gamma", "/moving_variance")):
        return fixed(name, shape, 0.8, 1.2)
    return fixed(name, shape, -0.1, 0.1)


def report(build):
    """Print the end points and the size of each gradient, with weights from the old checkpoint."""
    size = build.default_image_size
    image = probe.constant("image", [1, size, size, 1], -1.0, 2.0)
    with tf.variable_scope(tf.get_variable_scope(), custom_getter=narrowed):
        _, ends = build(image, FILTERS, is_training=False)
    ends = dict(ends)
    total = tf.add_n([tf.reduce_mean(tf.square(end)) for end in ends.values()])
    gradients = tf.gradients(total, [image, *tf.trainable_variables()])
    with open_session() as session:
        variables = tf.global_variables()
        starts = {variable.initializer.inputs[1]: value_for(variable) for variable in variables}
        session.run(tf.global_variables_initializer(), starts)
        probe.restore_old_checkpoint(session, "kept/" + variables[0].name.partition("/")[0])
        ends, gradients = session.run([ends, gradients])
    show("end", ends)
    print("gradients", *(f"{np.linalg.norm(gradient):.5e}" for gradient in gradients))
