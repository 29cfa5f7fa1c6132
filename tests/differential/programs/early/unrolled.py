# interpreter: TFCODEMOD_TF012_PYTHON
import tensorflow as tf
from arrays import fixed, show

steps = tf.TensorArray(tf.float32, size=3).unpack(tf.constant(fixed("steps", [3, 2, 4])))
start = tf.constant_initializer(0.1)
with tf.variable_scope("model", initializer=start):
    cell = tf.nn.rnn_cell.BasicLSTMCell(2)
    inputs = tf.unpack(tf.reshape(steps.pack(), [3, 2, 4]))
    outputs, state = tf.nn.rnn(cell, inputs, dtype=tf.float32)
with tf.Session() as session:
    session.run(tf.initialize_all_variables())
    show("outputs", session.run([tf.concat(1, outputs), state.c]))
