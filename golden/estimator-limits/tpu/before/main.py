import tensorflow as tf


def build(model_fn, config, use_tpu, **options):
    always = tf.contrib.tpu.TPUEstimator(model_fn, config=config, use_tpu=True)
    by_default = tf.estimator.tpu.TPUEstimator(model_fn, config=config)
    never = tf.estimator.tpu.TPUEstimator(model_fn, config=config, use_tpu=False)
    by_flag = tf.estimator.tpu.TPUEstimator(model_fn, config=config, use_tpu=use_tpu)
    unknown = tf.estimator.tpu.TPUEstimator(model_fn, **options)
    return always, by_default, never, by_flag, unknown


one_machine = tf.estimator.RunConfig(train_distribute=tf.distribute.MirroredStrategy())
