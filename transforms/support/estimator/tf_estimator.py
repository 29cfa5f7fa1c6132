"""`tf.estimator` as TensorFlow 1 had it. All but `ModeKeys` needs tensorflow-estimator."""

from typing import Any

from .mode_keys import ModeKeys as ModeKeys


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    from .estimator_setup import load

    return getattr(load("api._v1.estimator"), name)
