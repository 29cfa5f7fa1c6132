import tensorflow as tf
from tf_legacy import tf_estimator


def model_fn(features, mode):
    total = tf.reduce_sum(features) * tf.get_variable("scale", initializer=2.0)
    return tf_estimator.EstimatorSpec(mode, predictions=total[None])


estimator = tf_estimator.Estimator(model_fn)
print(next(estimator.predict(lambda: tf.constant([1.0, 2.0]))))
