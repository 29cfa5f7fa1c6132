"""Hands a checkpoint of an Estimator from the old version to the new."""

import tensorflow as tf
from arrays import RECORDING


def old_checkpoint(model, name="old"):
    """The path of the latest checkpoint that `model` had at this point on the old version."""
    kept = f"kept/{name}"
    if RECORDING:
        path = model.latest_checkpoint()
        for part in tf.gfile.Glob(path + ".[di]*"):
            tf.gfile.Copy(part, part.replace(path, kept))
    return kept
