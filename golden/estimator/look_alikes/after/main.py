import tensorflow as tf
from sklearn.ensemble import BaggingClassifier

try:
    from tensorflow import estimator
except ImportError:
    estimator = None


@tf.function
def double(x):
    return 2 * x


def describe(tf):
    return tf.estimator.name


print(BaggingClassifier().estimator)
