import tf_slim as slim


def block(inputs):
    return slim.conv2d(slim.flatten(inputs), 8, 3, normalizer_fn=slim.batch_norm)
