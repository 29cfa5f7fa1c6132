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


@_saved
class CohenKappa(keras.metrics.Metric):  # type: ignore[misc]
    """One minus the disagreement that is seen, over that which chance would give."""

    def __init__(
        self,
        num_classes: int,
        name: str = "cohen_kappa",
        weightage: Any = None,
        sparse_labels: bool = False,
        regression: bool = False,
        dtype: Any = None,
    ) -> None:
        super().__init__(name, dtype)
        self.num_classes, self.weightage = num_classes, weightage
        self.sparse_labels, self.regression = sparse_labels, regression
        self.counts = self.add_weight("conf_mtx", (num_classes,) * 2, initializer="zeros")

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        y_pred = tf.cast(y_pred, tf.float32)
        if self.num_classes == 2:
            y_pred = y_pred > 0.5
        elif y_pred.shape.rank > 1:
            y_pred = tf.round(tf.abs(y_pred)) if self.regression else tf.argmax(y_pred, -1)
        if self.num_classes > 2 and not self.sparse_labels:
            y_true = tf.argmax(y_true, 1)
        true, predicted = (tf.reshape(tf.cast(one, tf.int32), [-1]) for one in (y_true, y_pred))
        weights = None if sample_weight is None else tf.reshape(sample_weight, [-1])
        seen = tf.math.confusion_matrix(true, predicted, self.num_classes, weights, self.dtype)
        return self.counts.assign_add(seen)

    def result(self) -> Any:
        ranks = tf.range(self.num_classes, dtype=self.dtype)
        gap = tf.abs(ranks - ranks[:, None])
        cost = {None: tf.sign(gap), "linear": gap, "quadratic": gap**2}[self.weightage]
        total = tf.reduce_sum(self.counts)
        by_chance = tf.reduce_sum(self.counts, 1)[:, None] * tf.reduce_sum(self.counts, 0) / total
        share = tf.reduce_sum(cost * self.counts) / tf.reduce_sum(cost * by_chance)
        return tf.where(total > 0, 1 - share, 0.0)

    def reset_state(self) -> None:
        self.counts.assign(tf.zeros_like(self.counts))

    def get_config(self) -> Any:
        names = "num_classes", "weightage", "sparse_labels", "regression"
        return {**super().get_config(), **{name: getattr(self, name) for name in names}}


@_saved
class RSquare(keras.metrics.R2Score):  # type: ignore[misc]
    """Takes flat values too."""

    def __init__(
        self,
        name: str = "r_square",
        dtype: Any = None,
        multioutput: str = "uniform_average",
        y_shape: Any = None,
    ) -> None:
        ways = {"raw_values": None, "variance_weighted": "variance_weighted_average"}
        super().__init__(ways.get(multioutput, multioutput), name=name, dtype=dtype)
        self.multioutput = multioutput

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        shape = -1, y_pred.shape[-1] if len(y_pred.shape) > 1 else 1
        pair = (tf.reshape(tf.cast(one, self.dtype), shape) for one in (y_true, y_pred))
        return super().update_state(*pair, sample_weight)

    def get_config(self) -> Any:
        return {"name": self.name, "dtype": self.dtype, "multioutput": self.multioutput}
