import tensorflow as tf
from tf_legacy import contrib_layers


def flat(inputs):
    return contrib_layers.flatten(inputs)
