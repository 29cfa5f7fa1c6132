"""For a model with its own `train_step` or `test_step`."""

from typing import Any

import keras
from keras import ops


def compiled_loss(
    model: Any, y: Any, y_pred: Any, sample_weight: Any = None, regularization_losses: Any = None
) -> Any:
    """Also logs the loss. That of Keras 3 does not, and always adds `model.losses`."""
    loss = keras.Model.compute_loss(model, None, y, y_pred, sample_weight)
    loss += sum(map(ops.sum, regularization_losses or ())) - sum(map(ops.sum, model.losses))
    return logged(loss, model, y_pred)


def logged(loss: Any, model: Any, y_pred: Any) -> Any:
    """Keras 2 logged the loss where it computed it."""
    tracker = keras.Model.metrics.fget(model)[0]
    tracker.update_state(ops.mean(loss), sample_weight=ops.shape(keras.tree.flatten(y_pred)[0])[0])
    return loss
