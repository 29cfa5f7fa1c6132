import tensorflow as tf


def save(message, out):
    out.write(message.SerializeToString())


example = tf.train.Example()
example.SerializeToString()
tf.make_tensor_proto([1.0]).SerializeToString()
tf.Graph().as_graph_def().SerializeToString()
