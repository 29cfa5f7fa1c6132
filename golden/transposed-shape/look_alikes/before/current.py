import tensorflow as tf


@tf.function(jit_compile=True)
def enlarge(noise, weights):
    return tf.nn.conv2d_transpose(noise, weights, [16, 4, 4, 1], 2)
