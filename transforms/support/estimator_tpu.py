"""The estimator of `tf.contrib.tpu`, which runs on a CPU or GPU with `use_tpu=False`."""

from typing import Any

# Each is loaded at its first use, so that a module which only mentions one imports without it.
BatchConfig: Any
ExportSavedModelApiVersion: Any
InputPipelineConfig: Any
RunConfig: Any
TPUConfig: Any
TPUEstimator: Any
TPUEstimatorSpec: Any
export_estimator_savedmodel: Any
model_fn_inference_on_tpu: Any


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    from .estimator_setup import load

    return getattr(load("tpu.tpu_config"), name, None) or getattr(load("tpu.tpu_estimator"), name)
