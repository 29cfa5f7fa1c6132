"""`tf.contrib.learn.Estimator` and `SKCompat`, on top of the later `tf.estimator.Estimator`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from ...estimator import tf_estimator
from .learn_arrays import input_fn_for
from .learn_monitors import replace_monitors_with_hooks
from .learn_specs import MetricSpec, ModelFnOps

_Function = Callable[..., Any]


class Estimator:
    """`model_fn` returns `ModelFnOps`, or a tuple of predictions, loss and training operation."""

    def __init__(
        self,
        model_fn: _Function,
        model_dir: str | None = None,
        config: Any = None,
        params: Any = None,
        feature_engineering_fn: _Function | None = None,
    ) -> None:
        self.params = params
        self._model_fn = model_fn
        self._prepare = feature_engineering_fn or (lambda features, labels: (features, labels))
        self._metrics: Mapping[Any, Any] = {}
        self._estimator = tf_estimator.Estimator(self._spec, model_dir, config)
        self.model_dir, self.config = self._estimator.model_dir, self._estimator.config

    def fit(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: _Function | None = None,
        steps: int | None = None,
        batch_size: int | None = None,
        monitors: Sequence[Any] | None = None,
        max_steps: int | None = None,
    ) -> Estimator:
        input_fn = input_fn or input_fn_for(x, y, batch_size, is_training=True)
        hooks = replace_monitors_with_hooks(monitors, self)
        self._estimator.train(input_fn, hooks, steps, max_steps)
        return self

    def evaluate(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: _Function | None = None,
        *,
        batch_size: int | None = None,
        steps: int | None = None,
        metrics: Mapping[Any, Any] | None = None,
        name: str | None = None,
        checkpoint_path: str | None = None,
        hooks: Sequence[Any] | None = None,
    ) -> Any:
        input_fn = input_fn or input_fn_for(x, y, batch_size, is_training=False)
        self._metrics = metrics or {}
        return self._estimator.evaluate(input_fn, steps, hooks, checkpoint_path, name)

    def predict(
        self,
        x: Any = None,
        input_fn: _Function | None = None,
        batch_size: int | None = None,
        outputs: Sequence[str] | None = None,
        as_iterable: bool = True,
    ) -> Any:
        """One example at a time; or else those of `x`, or of the first batch of `input_fn`."""
        source = input_fn or input_fn_for(x, None, batch_size, is_training=False)
        results = self._estimator.predict(source, outputs, yield_single_examples=as_iterable)
        if as_iterable:
            return results
        if input_fn:
            return next(results)
        return tf.nest.map_structure(lambda *parts: np.concatenate(parts), *results)

    def get_variable_names(self) -> Any:
        return self._estimator.get_variable_names()

    def get_variable_value(self, name: str) -> Any:
        return self._estimator.get_variable_value(name)

    def _spec(self, features: Any, labels: Any, mode: str) -> Any:
        features, labels = self._prepare(features, labels)
        offered = {
            "mode": mode,
            "params": self.params,
            "config": self.config,
            "model_dir": self.model_dir,
        }
        wanted = inspect.signature(self._model_fn).parameters
        ops = self._model_fn(features, labels, **{k: offered[k] for k in offered if k in wanted})
        if not isinstance(ops, ModelFnOps):
            ops = ModelFnOps(mode, *ops)
        metrics = dict(ops.eval_metric_ops or {})
        if mode == tf_estimator.ModeKeys.EVAL:
            for key, metric in self._metrics.items():
                name, spec = _named_spec(key, metric)
                metrics[name] = spec.create_metric_ops(features, labels, ops.predictions)
        return tf_estimator.EstimatorSpec(
            mode,
            ops.predictions,
            ops.loss,
            ops.train_op,
            {name: _with_update(metric) for name, metric in metrics.items()},
            training_chief_hooks=ops.training_chief_hooks,
            training_hooks=ops.training_hooks,
            scaffold=ops.scaffold,
        )


def _named_spec(key: Any, metric: Any) -> tuple[str, Any]:
    """A plain function could be given in place of a spec, under (name, prediction key)."""
    name, prediction_key = key if isinstance(key, tuple) else (key, None)
    return name, metric if isinstance(metric, MetricSpec) else MetricSpec(metric, prediction_key)


def _with_update(metric: Any) -> Any:
    return tuple(metric) if isinstance(metric, (list, tuple)) else (metric, tf.no_op())


class SKCompat:
    """The interface of scikit-learn, for arrays."""

    def __init__(self, estimator: Estimator) -> None:
        self._estimator = estimator

    def fit(
        self,
        x: Any,
        y: Any,
        batch_size: int | None = 128,
        steps: int | None = None,
        max_steps: int | None = None,
        monitors: Sequence[Any] | None = None,
    ) -> SKCompat:
        self._estimator.fit(x, y, None, steps, batch_size, monitors, max_steps)
        return self

    def score(self, x: Any, y: Any, batch_size: int | None = 128, **options: Any) -> Any:
        return self._estimator.evaluate(x, y, batch_size=batch_size, **options)

    def predict(
        self, x: Any, batch_size: int | None = 128, outputs: Sequence[str] | None = None
    ) -> Any:
        return self._estimator.predict(x, None, batch_size, outputs, as_iterable=False)
