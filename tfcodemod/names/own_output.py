"""Reads the names of the support package as the old ones that they stand for."""

import json
from functools import cache, lru_cache
from pathlib import Path

from tfcodemod.names.dotted import SUPPORT_PACKAGE, longest_prefix

FACADES = Path(__file__).with_name("facades.json")  # generated from the contrib tables
_PREFIX = f"{SUPPORT_PACKAGE}."
# The modules and members that code imports directly, and that take what the old ones took.
_DIRECT = {
    "assignment": "sklearn.utils.linear_assignment_",
    "internals.matrix_shape": "tensorflow.python.framework.tensor_shape.matrix",
    "internals.scalar_shape": "tensorflow.python.framework.tensor_shape.scalar",
    "internals.vector_shape": "tensorflow.python.framework.tensor_shape.vector",
    "keras_backend": "keras.backend",
    "keras_layers": "keras.layers",
    "keras_masks": "keras.layers",
    "keras_images": "keras.preprocessing.image",
    "keras_optimizers": "keras.optimizers",
    "keras_removed.merge": "keras.layers.merge",
    "keras_removed.multi_gpu_model": "keras.utils.multi_gpu_model",
    "keras_scikit_learn": "keras.wrappers.scikit_learn",
    "keras_tensorboard": "keras.callbacks",
    "keras_yaml.model_from_yaml": "keras.models.model_from_yaml",
    "mode_keys": "tensorflow.estimator",
    "numpy1": "numpy",
    "rnn_wrappers": "tensorflow.contrib.rnn",
    "scipy_misc": "scipy.misc",
    "tf_estimator": "tensorflow.estimator",
    "tf_estimator_v2": "tensorflow.estimator",
    "transposed": "tensorflow.nn",
}


@lru_cache(maxsize=65536)
def stands_for(name: str) -> str:
    """`tensorflow.contrib.slim.conv2d` for `tf_legacy.slim.conv2d`. Any other name stays."""
    inner = name.removeprefix(_PREFIX)
    known = longest_prefix(inner, _old_names()) if inner != name else None
    return _old_names()[known] + inner[len(known) :] if known else name


@cache
def _old_names() -> dict[str, str]:
    return {**json.loads(FACADES.read_bytes()), **_DIRECT}
