"""What the model functions of `tf.contrib.learn` return, and how metrics are attached to them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

_LABEL_NAMES = ("labels", "label", "targets", "target")
_PREDICTION_NAMES = ("predictions", "prediction", "logits", "logit")
_WEIGHT_NAMES = ("weights", "weight")


class ModelFnOps(NamedTuple):
    mode: str
    predictions: Any = None
    loss: Any = None
    train_op: Any = None
    eval_metric_ops: Any = None
    output_alternatives: Any = None
    training_chief_hooks: Any = None
    training_hooks: Any = None
    scaffold: Any = None


class MetricSpec:
    """Says which of a model's predictions, labels and features a metric function gets."""

    def __init__(
        self,
        metric_fn: Callable[..., Any],
        prediction_key: str | None = None,
        label_key: str | None = None,
        weight_key: str | None = None,
    ) -> None:
        self.metric_fn = metric_fn
        self._keys = prediction_key, label_key, weight_key

    def create_metric_ops(self, inputs: Any, labels: Any, predictions: Any) -> Any:
        prediction_key, label_key, weight_key = self._keys
        parameters = list(inspect.signature(self.metric_fn).parameters)

        def among(names: tuple[str, ...]) -> str | None:
            return next((name for name in names if name in parameters), None)

        keywords = {}
        if name := among(_LABEL_NAMES):
            keywords[name] = _entry(labels, label_key)
        if weight_key:
            keywords[among(_WEIGHT_NAMES) or "weights"] = inputs[weight_key]
        name = among(_PREDICTION_NAMES) or next(each for each in parameters if each not in keywords)
        return self.metric_fn(**keywords, **{name: _entry(predictions, prediction_key)})


def _entry(values: Any, key: str | None) -> Any:
    if key is not None:
        return values[key]
    if not isinstance(values, Mapping):
        return values
    if len(values) != 1:
        raise ValueError(f"The MetricSpec needs a key to choose among {sorted(values)}.")
    return next(iter(values.values()))
