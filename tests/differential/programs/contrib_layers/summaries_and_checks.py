import probe
import tensorflow as tf
from tensorflow.contrib import framework, layers, slim

values = tf.nn.relu(probe.constant("values", [1, 2, 3, 1]), name="values")
total = tf.reduce_sum(values, name="total")
slim.summaries.add_scalar_summary(total, "sum", prefix="loss")
slim.summaries.add_scalar_summaries([total], print_summary=True)
slim.summaries.add_zero_fraction_summaries([values], "dead")
slim.summaries.add_histogram_summary(values)
slim.summaries.add_image_summaries([values], prefix="seen")
layers.summarize_activation(values)
layers.summarize_tensors([total, values, tf.constant("text")])
slim.model_variable("weights", [2, 3], initializer=tf.ones_initializer())
layers.summarize_collection(tf.GraphKeys.GLOBAL_VARIABLES, "weights")

with tf.Session() as session:
    probe.initialize(session)
    for value in tf.Summary.FromString(session.run(tf.summary.merge_all())).value:
        print(value.tag, value.WhichOneof("value"), round(value.simple_value, 4))

    fed = tf.placeholder(tf.float32)
    for checked in framework.with_shape([2], fed), framework.with_same_shape(fed[:2], fed):
        print(session.run(checked, {fed: [1, 2]}))
        try:
            session.run(checked, {fed: [1, 2, 3]})
        except tf.errors.InvalidArgumentError:
            print("refused")

probe.report(layers.scale_gradient(values, -0.5), inputs=[values])
