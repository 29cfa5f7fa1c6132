"""The losses and metrics of TensorFlow Addons."""

import inspect
from typing import Any

import keras
from keras import ops

from .addons_triplets import triplet_hard_loss, triplet_semihard_loss

_saved = keras.saving.register_keras_serializable(package="Addons")


@_saved  # type: ignore[untyped-decorator]
def sigmoid_focal_crossentropy(
    y_true: Any, y_pred: Any, alpha: Any = 0.25, gamma: Any = 2.0, from_logits: bool = False
) -> Any:
    y_true, y_pred = ops.cast(y_true, "float32"), ops.cast(y_pred, "float32")
    chance = ops.sigmoid(y_pred) if from_logits else y_pred
    weight = y_true * alpha + (1 - y_true) * (1 - alpha) if alpha else 1.0
    focus = (y_true + chance - 2 * y_true * chance) ** gamma if gamma else 1.0
    return ops.sum(weight * focus * ops.binary_crossentropy(y_true, y_pred, from_logits), axis=-1)


@_saved  # type: ignore[untyped-decorator]
def contrastive_loss(y_true: Any, y_pred: Any, margin: float = 1.0) -> Any:
    y_true, y_pred = ops.cast(y_true, "float32"), ops.cast(y_pred, "float32")
    return y_true * ops.square(y_pred) + (1 - y_true) * ops.square(ops.relu(margin - y_pred))


@_saved  # type: ignore[untyped-decorator]
def pinball_loss(y_true: Any, y_pred: Any, tau: Any = 0.5) -> Any:
    y_true, y_pred, tau = (ops.cast(one, "float32") for one in (y_true, y_pred, tau))
    return ops.mean(tau * (y_true - y_pred) + ops.relu(y_pred - y_true), axis=-1)


class _Loss(keras.losses.Loss):  # type: ignore[misc]
    """Calls `function` with the arguments that it was given, in the order of `takes`."""

    function: Any
    takes = ""
    reduces = "sum_over_batch_size"

    def __init__(self, *args: Any, name: Any = None, **settings: Any) -> None:
        settings |= dict(zip(self.takes.split(), args, strict=False))
        super().__init__(name or self.function.__name__, settings.pop("reduction", self.reduces))
        known = inspect.signature(self.function).parameters
        self.settings = {key: value for key, value in settings.items() if key in known}

    def call(self, y_true: Any, y_pred: Any) -> Any:
        is_flat = len(y_true.shape) == 1 and len(y_pred.shape) == 2
        return self.function(y_true[:, None] if is_flat else y_true, y_pred, **self.settings)

    def get_config(self) -> Any:
        return super().get_config() | self.settings


@_saved
class SigmoidFocalCrossEntropy(_Loss):
    """Unreduced: `fit` logs the mean of a batch, and takes the gradient of its sum."""

    function = staticmethod(sigmoid_focal_crossentropy)
    takes, reduces = "from_logits alpha gamma reduction", "none"


@_saved
class CompiledFocalLoss(SigmoidFocalCrossEntropy):
    """The same as one number, for `compile`."""

    def __call__(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        each = super().__call__(y_true, y_pred, sample_weight)
        return ops.sum(each) + ops.stop_gradient(ops.mean(each) - ops.sum(each))


@_saved
class ContrastiveLoss(_Loss):
    function, takes = staticmethod(contrastive_loss), "margin reduction"


@_saved
class PinballLoss(_Loss):
    function, takes = staticmethod(pinball_loss), "tau reduction"


@_saved
class TripletSemiHardLoss(_Loss):
    function, takes = staticmethod(triplet_semihard_loss), "margin distance_metric"


@_saved
class TripletHardLoss(_Loss):
    function, takes = staticmethod(triplet_hard_loss), "margin soft distance_metric"


@_saved
class FBetaScore(keras.metrics.FBetaScore):  # type: ignore[misc]
    """Takes `num_classes`, and flat labels for one class."""

    def __init__(self, num_classes: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
        y_true = ops.reshape(ops.cast(y_true, self.dtype), (-1, ops.shape(y_pred)[-1]))
        super().update_state(y_true, y_pred, sample_weight)


@_saved
class F1Score(FBetaScore):
    def __init__(
        self, num_classes: Any = None, average: Any = None, threshold: Any = None, **kwargs: Any
    ) -> None:
        super().__init__(None, average, threshold=threshold, **{"name": "f1_score"} | kwargs)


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
        super().__init__(dtype, name)
        self.num_classes, self.weightage = num_classes, weightage
        self.sparse_labels, self.regression = sparse_labels, regression
        self.counts = self.add_variable((num_classes, num_classes), "zeros", "float32")

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
        y_pred = ops.cast(y_pred, "float32")
        if self.num_classes == 2:
            y_pred = y_pred > 0.5
        elif ops.ndim(y_pred) > 1:
            y_pred = ops.round(ops.abs(y_pred)) if self.regression else ops.argmax(y_pred, -1)
        if self.num_classes > 2 and not self.sparse_labels:
            y_true = ops.argmax(y_true, 1)
        flat = (ops.reshape(ops.cast(one, "int32"), [-1]) for one in (y_true, y_pred))
        true, predicted = (ops.one_hot(one, self.num_classes) for one in flat)
        if sample_weight is not None:
            true *= ops.reshape(ops.cast(sample_weight, "float32"), [-1, 1])
        self.counts.assign_add(ops.transpose(true) @ predicted)

    def result(self) -> Any:
        ranks = ops.arange(self.num_classes, dtype="float32")
        gap = ops.abs(ranks - ranks[:, None])
        cost = {None: ops.sign(gap), "linear": gap, "quadratic": gap**2}[self.weightage]
        total = ops.sum(self.counts)
        by_chance = ops.outer(ops.sum(self.counts, 1), ops.sum(self.counts, 0)) / total
        return ops.where(total > 0, 1 - ops.sum(cost * self.counts) / ops.sum(cost * by_chance), 0)

    def get_config(self) -> Any:
        names = "num_classes", "weightage", "sparse_labels", "regression"
        return super().get_config() | {name: getattr(self, name) for name in names}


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
        pair = (ops.reshape(ops.cast(one, self.dtype), shape) for one in (y_true, y_pred))
        return super().update_state(*pair, sample_weight)

    def get_config(self) -> Any:
        return {"name": self.name, "dtype": self.dtype, "multioutput": self.multioutput}
