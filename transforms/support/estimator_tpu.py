"""The estimator of `tf.contrib.tpu`, which runs on a CPU or GPU with `use_tpu=False`."""

from . import estimator_setup

_config = estimator_setup.load("python.estimator.tpu.tpu_config")
_estimator = estimator_setup.load("python.estimator.tpu.tpu_estimator")

InputPipelineConfig = _config.InputPipelineConfig
RunConfig = _config.RunConfig
TPUConfig = _config.TPUConfig
BatchConfig = _estimator.BatchConfig
ExportSavedModelApiVersion = _estimator.ExportSavedModelApiVersion
TPUEstimator = _estimator.TPUEstimator
TPUEstimatorSpec = _estimator.TPUEstimatorSpec
export_estimator_savedmodel = _estimator.export_estimator_savedmodel
model_fn_inference_on_tpu = _estimator.model_fn_inference_on_tpu
