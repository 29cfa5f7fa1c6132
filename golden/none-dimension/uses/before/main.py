import tensorflow as tf


def state_for(hidden):
    batch = hidden.get_shape().as_list()[0]
    return tf.zeros([batch, 4])


def careful(x):
    batch = x.shape[0].value
    if batch is None:
        batch = tf.shape(x)[0]
    return tf.zeros([batch, 4])


x = tf.placeholder(tf.float32, shape=(None, None, 3))
state_for(tf.layers.dense(x, 4))
careful(x)
steps = int(x.shape[1])
depth = int(x.shape[2])
print(x.shape[0], "batch %s" % x.shape[0].value)
