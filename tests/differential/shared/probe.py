"""Looks into a TensorFlow 1 graph. It is migrated together with the program that imports it."""

import tensorflow as tf
from arrays import RECORDING, fixed, show

CHECKPOINT = "kept/model"


def constant(name, shape, low=-1.0, high=1.0):
    return tf.constant(fixed(name, shape, low, high))


def initialize(session):
    session.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
    session.run(tf.tables_initializer())


def fill(session, variables=None):
    """Initialise everything, then give each real-valued variable values that follow its name."""
    initialize(session)
    for variable in tf.global_variables() if variables is None else variables:
        if variable.dtype.is_floating:
            name = variable.op.name
            low, high = (0.5, 1.5) if "variance" in name else (-0.5, 0.5)
            variable.load(fixed(name, variable.shape.as_list(), low, high), session)


def show_variables():
    trainable = {variable.name for variable in tf.trainable_variables()}
    for variable in tf.global_variables():
        role = "trainable" if variable.name in trainable else "fixed"
        print("variable", variable.op.name, variable.shape.as_list(), role)


def show_gradients(session, outputs, inputs=(), feed=None):
    """Print the gradient of a weighted sum of the outputs, by input and by trainable variable."""
    real = [output for output in tf.nest.flatten(outputs) if output.dtype.is_floating]
    total = sum(
        tf.reduce_sum(tf.cast(output, tf.float32) * fixed(f"output{index}", value.shape))
        for index, (output, value) in enumerate(zip(real, session.run(real, feed)))
    )
    variables = tf.trainable_variables()
    labels = [f"input{index}" for index in range(len(inputs))] + [v.op.name for v in variables]
    if not real or not labels:
        return
    for label, gradient in zip(labels, tf.gradients(total, [*inputs, *variables])):
        if gradient is None:
            print("gradient", label, None)
        else:
            show(f"gradient {label}", session.run(tf.convert_to_tensor(gradient), feed))


def restore_old_checkpoint(session, path=CHECKPOINT):
    """Reset the variables, then load the checkpoint that the old version wrote of them."""
    saver = tf.train.Saver()
    if RECORDING:
        saver.save(session, path, write_meta_graph=False, write_state=False)
    initialize(session)
    saver.restore(session, path)


def report(outputs, inputs=(), feed=None, checkpoint=False, gradients=True):
    """Fill the variables, then print their names, the outputs (any nest) and the gradients."""
    show_variables()
    with tf.Session() as session:
        fill(session)
        if checkpoint:
            restore_old_checkpoint(session)
        show("output", session.run(outputs, feed))
        if gradients:
            show_gradients(session, outputs, inputs, feed)
