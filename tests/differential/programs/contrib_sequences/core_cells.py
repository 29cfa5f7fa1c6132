"""The cells of core TensorFlow: names, wrappers, subclasses, copies and reuse."""

import copy

import probe
import tensorflow as tf
from sequence_probe import LENGTHS, case, report, sequences
from tensorflow.contrib import rnn
from tensorflow.python.ops import rnn_cell_impl
from tensorflow.python.ops.rnn_cell import GRUCell, LSTMStateTuple


class OldStyleCell(rnn.RNNCell):
    """Overrides `__call__` and never runs the base class's `__init__`."""

    state_size = output_size = 2

    def __init__(self):
        self.inner = [rnn.GRUCell(2)]

    def __call__(self, inputs, state, scope=None):
        with tf.variable_scope(scope or type(self).__name__):
            gain = tf.get_variable("gain", [2])
            output, state = self.inner[0](inputs, state)
        return output * gain, state


class CallCell(rnn.RNNCell):
    state_size = output_size = 2

    def call(self, inputs, state):
        state = tf.layers.dense(tf.concat([inputs, state], 1), 2, tf.tanh)
        return state * tf.get_variable("gain", [2]), state


class BuiltCell(rnn_cell_impl.LayerRNNCell):
    state_size = output_size = 2

    def build(self, shape):
        self.kernel = self.add_variable(rnn_cell_impl._WEIGHTS_VARIABLE_NAME, [shape[-1].value, 2])
        self.bias = self.add_variable(rnn_cell_impl._BIAS_VARIABLE_NAME, [2])
        self.built = True

    def call(self, inputs, state):
        state = tf.tanh(tf.nn.xw_plus_b(inputs, self.kernel, self.bias) + state)
        return state, state


class DoubledLSTM(rnn.BasicLSTMCell):
    def call(self, inputs, state):
        output, state = super(DoubledLSTM, self).call(inputs, state)
        return 2 * output, state


def stack():
    cells = [
        rnn.DropoutWrapper(rnn.BasicLSTMCell(3), 0.7, 0.8, 0.9, seed=3),
        rnn.ResidualWrapper(rnn.GRUCell(3)),
        rnn.DeviceWrapper(rnn.BasicRNNCell(3), "/cpu:0"),
        rnn.LSTMCell(3, use_peepholes=True, cell_clip=0.3, num_proj=2, proj_clip=0.1),
    ]
    return rnn.MultiRNNCell(cells)


with case("stack"):
    x = sequences()
    outputs = tf.nn.dynamic_rnn(stack(), x, LENGTHS, dtype=tf.float32, parallel_iterations=1)
    report(outputs, gradients=False)

for make in OldStyleCell, CallCell, BuiltCell, lambda: DoubledLSTM(2):
    with case("subclass"):
        x = sequences()
        looped = tf.nn.dynamic_rnn(rnn.MultiRNNCell([make(), make()]), x, dtype=tf.float32)
        unrolled = rnn.static_rnn(make(), tf.unstack(x, axis=1), dtype=tf.float32, scope="flat")
        report([looped, unrolled[1]], gradients=False)

with case("shared, reused and copied"):
    x = sequences()
    cell = rnn.MultiRNNCell([rnn.DropoutWrapper(rnn.LSTMCell(3))] * 2)
    fresh = copy.deepcopy(cell)
    outputs = [tf.nn.dynamic_rnn(cell, x, dtype=tf.float32, scope="a")[0]]
    outputs.append(tf.nn.dynamic_rnn(cell, -x, dtype=tf.float32, scope="b")[0])
    outputs.append(tf.nn.dynamic_rnn(fresh, x, dtype=tf.float32, scope="c")[0])
    used = rnn.GRUCell(2)
    outputs.append(tf.nn.dynamic_rnn(used, x, dtype=tf.float32, scope="d")[0])
    try:
        outputs.append(tf.nn.dynamic_rnn(copy.deepcopy(used), x, dtype=tf.float32, scope="e")[0])
    except TypeError:
        print("a used cell cannot be copied")
    for reuse in False, True:
        with tf.variable_scope("model", reuse=reuse):
            both = rnn.GRUCell(2), rnn.GRUCell(2)
            outputs.append(tf.nn.bidirectional_dynamic_rnn(*both, x, LENGTHS, dtype=tf.float32)[1])
    print([variable.op.name for variable in cell.trainable_variables])
    report(outputs, [x], checkpoint=True)

with case("one class by every path"):
    state = rnn.LSTMCell(2).zero_state(1, tf.float32)
    print(isinstance(state, LSTMStateTuple), isinstance(GRUCell(2), tf.nn.rnn_cell.RNNCell))
    rnn_cell_impl.assert_like_rnncell("cell", OldStyleCell())
    try:
        rnn_cell_impl.assert_like_rnncell("cell", state)
    except TypeError:
        print("refused")
    sizes = (2, tf.TensorShape([1, 2]), tf.constant(3))
    probe.report(rnn_cell_impl._zero_state_tensors(sizes, tf.constant(2), tf.float32))
