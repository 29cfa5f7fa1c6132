import tensorflow as tf
from tf_legacy.mode_keys import ModeKeys
from tf_legacy import tf_estimator


def dropped(x, mode):
    is_training = mode == tf_estimator.ModeKeys.TRAIN
    return tf.nn.dropout(x, keep_prob=0.5) if is_training else x


print(tf.Session().run(dropped(tf.constant(1.0), ModeKeys.PREDICT)))
