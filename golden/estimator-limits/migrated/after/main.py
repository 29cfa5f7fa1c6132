from tf_legacy import contrib_tpu, tf_estimator

on_tpu = contrib_tpu.TPUEstimator(print, config=contrib_tpu.RunConfig(), use_tpu=True)
by_default = tf_estimator.tpu.TPUEstimator(print, config=tf_estimator.tpu.RunConfig())
on_cpu = contrib_tpu.TPUEstimator(print, config=contrib_tpu.RunConfig(), use_tpu=False)
