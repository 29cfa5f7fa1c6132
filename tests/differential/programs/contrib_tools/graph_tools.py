import functools
import os

import tensorflow as tf

# The old profiler's C++ wrote its progress to the standard output.
say = functools.partial(print, file=os.fdopen(os.dup(1), "w"), flush=True)
os.dup2(2, 1)

training, analyzer = tf.contrib.training, tf.contrib.tfprof.model_analyzer
strategy = training.GreedyLoadBalancingStrategy(2, training.byte_size_load_fn)
with tf.device(tf.train.replica_device_setter(2, ps_strategy=strategy)):
    weights = [tf.get_variable(f"w{i}", [size, 2], use_resource=False) for i, size in enumerate([9, 2, 3, 5, 1])]
say([weight.device for weight in weights])

tf.matmul(weights[0], weights[1])
graph, quiet = tf.get_default_graph(), {"output": "none"}
counted = analyzer.print_model_analysis(graph, tfprof_options={**analyzer.TRAINABLE_VARS_PARAMS_STAT_OPTIONS, **quiet})
say(counted.total_parameters, [child.name for child in counted.children])
say(analyzer.print_model_analysis(graph, tfprof_options={**analyzer.FLOAT_OPS_OPTIONS, **quiet}).total_float_ops)
