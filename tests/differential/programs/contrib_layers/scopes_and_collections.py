import probe
import tensorflow as tf
from arrays import show
from tensorflow.contrib import slim
from tensorflow.contrib.framework.python.ops import add_arg_scope, arg_scope
from tensorflow.contrib.layers.python.layers import initializers, utils


def names(items):
    return [item.name for item in items]


@add_arg_scope
def leaky(x, slope=0.1):
    return tf.maximum(x, slope * x * tf.get_variable("bias", []))


image = probe.constant("image", [2, 4, 4, 2])
with arg_scope([slim.conv2d, slim.separable_conv2d], weights_regularizer=slim.l2_regularizer(0.1)):
    with arg_scope([slim.conv2d, slim.max_pool2d], outputs_collections="ends") as saved:
        print(sorted(sorted(arguments) for arguments in saved.values()))

with arg_scope(saved), arg_scope([leaky], slope=0.5), tf.name_scope("tower"):
    for reuse in (False, True):
        with tf.variable_scope("net", reuse=reuse), arg_scope([slim.variable], device="/cpu:0"):
            net = slim.conv2d(image, 2, 3, activation_fn=leaky, scope="a", biases_initializer=None)
            net = slim.conv2d(net, 2, 1, normalizer_fn=tf.layers.batch_normalization, scope="b")
            net = slim.separable_conv2d(
                net, 2, 1, variables_collections={"weights": ["w"]}, scope="c"
            )
            net = slim.max_pool2d(net, 2, scope="pool")
with tf.variable_scope("head", regularizer=slim.l1_regularizer(0.2)):
    net = slim.fully_connected(net, 2, biases_regularizer=slim.l1_l2_regularizer(0.1, 0.3))
    slim.model_variable("extra", [2], regularizer=slim.l2_regularizer(0.0))
slim.variable("loose", [2], regularizer=slim.sum_regularizer([slim.l2_regularizer(0.4), None]))
slim.local_variable(1, name="count")
slim.add_model_variable(slim.global_variable(2.0, name="shared"))

print(list(utils.convert_collection_to_dict("ends")), names(tf.get_collection("w")))
print(names(tf.losses.get_regularization_losses("tower")), slim.get_variables()[0].device)
print(names(slim.get_model_variables()), names(slim.get_local_variables()))
print(names(slim.get_variables_to_restore(["net", "loose"], ["net/b"])))
print(
    names(slim.get_variables_by_name("weights", "net")), names(slim.get_variables_by_suffix("ses"))
)
print(names(slim.filter_variables(slim.get_trainable_variables(), ["weights"], ["wise"])))
print(
    slim.get_unique_variable("loose").name,
    slim.model_analyzer.analyze_vars(slim.get_variables("head"), True),
)
slim.summarize_activation(net)
slim.summarize_tensors(slim.get_variables("loose"))
print(names(tf.get_collection(tf.GraphKeys.SUMMARIES)))

slim.apply_regularization(slim.l2_regularizer(0.5), slim.get_variables("head"))
probe.report([net, tf.losses.get_regularization_loss()], checkpoint=True)
with tf.Session() as session:
    for shape in ([], [3], [2, 3], [2, 2, 3, 4]):
        for mode in ("FAN_IN", "FAN_OUT"):
            show(mode, session.run(slim.variance_scaling_initializer(mode=mode, seed=1)(shape)))
        for uniform in (True, False):
            show("xavier", session.run(initializers.xavier_initializer(uniform, seed=2)(shape)))
