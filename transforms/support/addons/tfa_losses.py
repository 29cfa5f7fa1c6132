"""In place of `tensorflow_addons.losses`."""

from typing import Any

import tensorflow as tf
import tf_keras as keras

from ..keras3.addons.addons_triplets import triplet_hard_loss, triplet_semihard_loss

_saved = keras.utils.register_keras_serializable(package="Addons")


def sigmoid_focal_crossentropy(
    y_true: Any, y_pred: Any, alpha: Any = 0.25, gamma: Any = 2.0, from_logits: bool = False
) -> Any:
    y_pred = tf.convert_to_tensor(y_pred)
    wanted = tf.cast(y_true, y_pred.dtype)
    losses = keras.backend.binary_crossentropy(wanted, y_pred, from_logits)
    chance = tf.sigmoid(y_pred) if from_logits else y_pred
    if alpha:
        losses *= wanted * alpha + (1 - wanted) * (1 - alpha)
    if gamma:
        losses *= (wanted * (1 - chance) + (1 - wanted) * chance) ** gamma
    return tf.reduce_sum(losses, -1)


def contrastive_loss(y_true: Any, y_pred: Any, margin: float = 1.0) -> Any:
    distance = tf.convert_to_tensor(y_pred)
    is_alike = tf.cast(y_true, distance.dtype)
    return is_alike * distance**2 + (1 - is_alike) * tf.nn.relu(margin - distance) ** 2


def pinball_loss(y_true: Any, y_pred: Any, tau: Any = 0.5) -> Any:
    y_pred = tf.convert_to_tensor(y_pred)
    error, tau = tf.cast(y_true, y_pred.dtype) - y_pred, tf.cast(tau, y_pred.dtype)
    return tf.reduce_mean(tf.maximum(tau * error, (tau - 1) * error), -1)


class _OfFunction(keras.losses.Loss):  # type: ignore[misc]
    def __init__(self, function: Any, reduction: str, name: Any, **settings: Any) -> None:
        super().__init__(reduction, name)
        self.function, self.settings = function, settings

    def call(self, y_true: Any, y_pred: Any) -> Any:
        return self.function(y_true, y_pred, **self.settings)

    def get_config(self) -> Any:
        return {**super().get_config(), **self.settings}


@_saved
class SigmoidFocalCrossEntropy(_OfFunction):
    def __init__(
        self,
        from_logits: bool = False,
        alpha: Any = 0.25,
        gamma: Any = 2.0,
        reduction: str = "none",
        name: str = "sigmoid_focal_crossentropy",
    ) -> None:
        settings = {"from_logits": from_logits, "alpha": alpha, "gamma": gamma}
        super().__init__(sigmoid_focal_crossentropy, reduction, name, **settings)


@_saved
class ContrastiveLoss(_OfFunction):
    def __init__(
        self,
        margin: float = 1.0,
        reduction: str = "sum_over_batch_size",
        name: str = "contrastive_loss",
    ) -> None:
        super().__init__(contrastive_loss, reduction, name, margin=margin)


@_saved
class PinballLoss(_OfFunction):
    def __init__(self, tau: Any = 0.5, reduction: str = "auto", name: str = "pinball_loss") -> None:
        super().__init__(pinball_loss, reduction, name, tau=tau)


@_saved
class TripletSemiHardLoss(_OfFunction):
    def __init__(
        self, margin: float = 1.0, distance_metric: Any = "L2", name: Any = None, **_: Any
    ) -> None:
        settings = {"margin": margin, "distance_metric": distance_metric}
        super().__init__(triplet_semihard_loss, "none", name, **settings)


@_saved
class TripletHardLoss(_OfFunction):
    def __init__(
        self,
        margin: float = 1.0,
        soft: bool = False,
        distance_metric: Any = "L2",
        name: Any = None,
        **_: Any,
    ) -> None:
        settings = {"margin": margin, "soft": soft, "distance_metric": distance_metric}
        super().__init__(triplet_hard_loss, "none", name, **settings)
