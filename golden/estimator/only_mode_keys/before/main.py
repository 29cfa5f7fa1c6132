import tensorflow as tf
from tensorflow.python.estimator.model_fn import ModeKeys


def dropped(x, mode):
    is_training = mode == tf.estimator.ModeKeys.TRAIN
    return tf.nn.dropout(x, keep_prob=0.5) if is_training else x


print(tf.Session().run(dropped(tf.constant(1.0), ModeKeys.PREDICT)))
