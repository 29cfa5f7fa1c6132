"""The estimator of `tf.contrib.tpu`, which runs on a CPU or GPU with `use_tpu=False`."""

from .estimator_setup import load

_config, _estimator = load("tpu.tpu_config"), load("tpu.tpu_estimator")

BatchConfig = _estimator.BatchConfig
ExportSavedModelApiVersion = _estimator.ExportSavedModelApiVersion
InputPipelineConfig = _config.InputPipelineConfig
RunConfig = _config.RunConfig
TPUConfig = _config.TPUConfig
TPUEstimator = _estimator.TPUEstimator
TPUEstimatorSpec = _estimator.TPUEstimatorSpec
export_estimator_savedmodel = _estimator.export_estimator_savedmodel
model_fn_inference_on_tpu = _estimator.model_fn_inference_on_tpu
