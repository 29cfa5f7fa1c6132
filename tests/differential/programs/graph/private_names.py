import probe
import tensorflow as tf
from tensorflow.python.framework import ops
from tensorflow.python.layers import core
from tensorflow.python.ops import array_ops, control_flow_ops, init_ops, math_ops, variable_scope
from tensorflow.python.training import moving_averages
from tensorflow.python.util import nest

x = probe.constant("x", [2, 3])
with ops.name_scope(None, "block", [x]), variable_scope.variable_scope("block"):
    mean = variable_scope.get_variable("mean", [2], initializer=init_ops.zeros_initializer())
    y = core.Dense(2)(array_ops.where(x > 0, x, math_ops.square(x)))
    y = control_flow_ops.cond(math_ops.reduce_sum(y) > 0, lambda: y, lambda: -y)
    update = moving_averages.assign_moving_average(mean, y[0], 0.5, zero_debias=False)
    y = control_flow_ops.with_dependencies([update], y)
print(nest.is_sequence([y]), y.op.name.partition("/")[0])
probe.report(y, [x])
