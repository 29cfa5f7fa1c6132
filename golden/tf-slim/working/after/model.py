import tf_slim as slim


def block(inputs):
    return slim.conv2d(inputs, 8, 3, normalizer_fn=slim.layer_norm)
