"""In place of `tensorflow_addons.metrics`."""

from typing import Any

import tensorflow as tf
import tf_keras as keras

_saved = keras.utils.register_keras_serializable(package="Addons")


@_saved
class FBetaScore(keras.metrics.FBetaScore):  # type: ignore[misc]
    def __init__(
        self,
        num_classes: int,
        average: Any = None,
        beta: float = 1.0,
        threshold: Any = None,
        name: str = "fbeta_score",
        dtype: Any = None,
    ) -> None:
        super().__init__(average, beta, threshold, name, dtype)
        self.num_classes = num_classes
        self.build(*[tf.TensorShape([None, num_classes])] * 2)

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        pair = (tf.cast(one, self.dtype) for one in (y_true, y_pred))
        weights = None if sample_weight is None else tf.reshape(sample_weight, [-1])
        return super().update_state(*pair, weights)

    def get_config(self) -> Any:
        return {**super().get_config(), "num_classes": self.num_classes}


@_saved
class F1Score(FBetaScore):
    def __init__(
        self,
        num_classes: int,
        average: Any = None,
        threshold: Any = None,
        name: str = "f1_score",
        dtype: Any = None,
    ) -> None:
        super().__init__(num_classes, average, 1.0, threshold, name, dtype)

    def get_config(self) -> Any:
        return {key: value for key, value in super().get_config().items() if key != "beta"}
