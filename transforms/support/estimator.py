"""`tf.estimator` as TensorFlow 1 had it, from tensorflow-estimator, loaded at first use."""

from typing import Any

from . import estimator_setup
from .mode_keys import ModeKeys as ModeKeys


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(estimator_setup.load("python.estimator.api._v1.estimator"), name)
