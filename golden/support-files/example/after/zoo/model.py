import tensorflow as tf
from tf_legacy_zoo import contrib_layers


def flat(inputs):
    return contrib_layers.flatten(inputs)
