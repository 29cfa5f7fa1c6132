import tf_slim


def block(inputs):
    return tf_slim.conv2d(inputs, 2, 3)
