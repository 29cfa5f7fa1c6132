"""`tf.contrib.learn.monitors.ValidationMonitor`, as a session hook."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf


class ValidationMonitor(tf.train.SessionRunHook):  # type: ignore[misc]
    """Evaluates each new checkpoint during training, and can stop when the score stalls."""

    def __init__(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Callable[..., Any] | None = None,
        batch_size: int | None = None,
        eval_steps: int | None = None,
        every_n_steps: int = 100,
        metrics: Mapping[Any, Any] | None = None,
        hooks: Sequence[Any] | None = None,
        early_stopping_rounds: int | None = None,
        early_stopping_metric: str = "loss",
        early_stopping_metric_minimize: bool = True,
        name: str | None = None,
        check_interval_secs: float = 5,
    ) -> None:
        options = {
            "x": x,
            "y": y,
            "input_fn": input_fn,
            "batch_size": batch_size,
            "steps": eval_steps,
            "metrics": metrics,
            "hooks": hooks,
            "name": name,
        }
        # `tf.estimator.Estimator.evaluate` takes only some of them.
        self._options = {key: value for key, value in options.items() if value is not None}
        self._every_n_steps, self._interval = every_n_steps, check_interval_secs
        self._patience, self._metric = early_stopping_rounds, early_stopping_metric
        self._sign = 1 if early_stopping_metric_minimize else -1
        self._next_step, self._next_time = every_n_steps, 0.0
        self._evaluated = None
        self.early_stopped = False
        self.best_step: Any = None
        self.best_value: Any = None
        self.best_metrics: Any = None

    def set_estimator(self, estimator: Any) -> None:
        self._estimator = estimator

    def begin(self) -> None:
        self._step = tf.train.get_global_step()

    def after_run(self, run_context: Any, run_values: Any) -> None:
        step = run_context.session.run(self._step)
        if step < self._next_step:
            return
        self._next_step = step + self._every_n_steps
        if time.monotonic() < self._next_time:
            return
        self._next_time = time.monotonic() + self._interval
        checkpoint = tf.train.latest_checkpoint(self._estimator.model_dir)
        if checkpoint in (None, self._evaluated):
            return
        self._evaluated = checkpoint
        scores = self._estimator.evaluate(**self._options)
        if self._patience is not None and self._has_stalled(step, scores):
            self.early_stopped = True
            run_context.request_stop()

    def _has_stalled(self, step: int, scores: Mapping[str, Any]) -> bool:
        value = scores[self._metric]
        if self.best_value is None or self._sign * value < self._sign * self.best_value:
            self.best_step, self.best_value, self.best_metrics = step, value, scores
        return bool(step - self.best_step >= self._patience)


def replace_monitors_with_hooks(
    monitors_or_hooks: Sequence[Any] | None, estimator: Any
) -> list[Any]:
    hooks = list(monitors_or_hooks or ())
    for hook in hooks:
        if isinstance(hook, ValidationMonitor):
            hook.set_estimator(estimator)
    return hooks
