import tensorflow as tf


def model_fn(features, mode):
    total = tf.reduce_sum(features) * tf.get_variable("scale", initializer=2.0)
    return tf.estimator.EstimatorSpec(mode, predictions=total[None])


estimator = tf.estimator.Estimator(model_fn)
print(next(estimator.predict(lambda: tf.constant([1.0, 2.0]))))
