"""`tf.contrib.estimator`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from . import estimator_setup, tf_estimator

add_metrics = tf_estimator.add_metrics
InMemoryEvaluatorHook = tf_estimator.experimental.InMemoryEvaluatorHook
make_early_stopping_hook = tf_estimator.experimental.make_early_stopping_hook
make_stop_at_checkpoint_step_hook = tf_estimator.experimental.make_stop_at_checkpoint_step_hook
read_eval_metrics = estimator_setup.load("early_stopping").read_eval_metrics
stop_if_higher_hook = tf_estimator.experimental.stop_if_higher_hook
stop_if_lower_hook = tf_estimator.experimental.stop_if_lower_hook
stop_if_no_decrease_hook = tf_estimator.experimental.stop_if_no_decrease_hook
stop_if_no_increase_hook = tf_estimator.experimental.stop_if_no_increase_hook


class _ClippingOptimizer(tf.train.Optimizer):  # type: ignore[misc]
    def __init__(self, optimizer: Any, clip_norm: Any) -> None:
        super().__init__(use_locking=False, name="ClipByNorm" + optimizer.get_name())
        self._optimizer, self._clip_norm = optimizer, clip_norm

    def compute_gradients(self, *args: Any, **kwargs: Any) -> Any:
        return self._optimizer.compute_gradients(*args, **kwargs)

    def apply_gradients(
        self, grads_and_vars: Iterable[Any], global_step: Any = None, name: str | None = None
    ) -> Any:
        gradients, variables = zip(*grads_and_vars, strict=True)
        clipped, _ = tf.clip_by_global_norm(gradients, self._clip_norm)
        pairs = list(zip(clipped, variables, strict=True))
        return self._optimizer.apply_gradients(pairs, global_step, name)


def clip_gradients_by_norm(optimizer: Any, clip_norm: Any) -> tf.train.Optimizer:
    """An optimizer that clips the gradients' global norm, then hands them to `optimizer`."""
    return _ClippingOptimizer(optimizer, clip_norm)


def forward_features(estimator: Any, keys: str | Sequence[str] | None = None) -> Any:
    """An estimator whose predictions also hold the features `keys`, or all of them."""

    def model_fn(features: Any, labels: Any, mode: str, config: Any) -> Any:
        spec = estimator.model_fn(features, labels, mode, config)
        if mode != tf_estimator.ModeKeys.PREDICT:
            return spec
        names = [keys] if isinstance(keys, str) else keys or features
        forwarded = {name: features[name] for name in names}
        outputs = dict(spec.export_outputs)
        for key in ("predict", tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY):
            if isinstance(outputs.get(key), tf_estimator.export.PredictOutput):
                outputs[key] = tf_estimator.export.PredictOutput(outputs[key].outputs | forwarded)
        return spec._replace(predictions={**spec.predictions, **forwarded}, export_outputs=outputs)

    return tf_estimator.Estimator(model_fn, estimator.model_dir, estimator.config)
