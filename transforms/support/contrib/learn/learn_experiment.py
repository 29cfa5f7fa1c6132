"""`tf.contrib.learn.Experiment` and `learn_runner`: one machine, either kind of Estimator."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from ...estimator import tf_estimator
from .learn_monitors import ValidationMonitor, replace_monitors_with_hooks

_Function = Callable[..., Any]
_STEPS_PER_ITERATION = 1000


class Experiment:
    """The attributes keep their old names, which subclasses use."""

    def __init__(
        self,
        estimator: Any,
        train_input_fn: _Function,
        eval_input_fn: _Function,
        eval_metrics: Mapping[Any, Any] | None = None,
        train_steps: int | None = None,
        eval_steps: int | None = 100,
        train_monitors: Sequence[Any] | None = None,
        eval_hooks: Sequence[Any] | None = None,
        *,
        eval_delay_secs: float = 120,
        continuous_eval_throttle_secs: float = 60,
        min_eval_frequency: int | None = None,
        export_strategies: Any = None,
        train_steps_per_iteration: int | None = None,
        check_interval_secs: float = 5,
    ) -> None:
        if estimator.config.cluster_spec:
            raise NotImplementedError("On a cluster, use tf_estimator.train_and_evaluate.")
        self.estimator = self._estimator = estimator
        self._train_input_fn, self._eval_input_fn = train_input_fn, eval_input_fn
        self._train_steps, self._eval_steps = train_steps, eval_steps
        self._train_monitors, self._eval_hooks = list(train_monitors or ()), eval_hooks
        self._eval_metrics = eval_metrics
        self._eval_delay_secs = eval_delay_secs
        self._continuous_eval_throttle_secs = continuous_eval_throttle_secs
        self._min_eval_frequency = 1 if min_eval_frequency is None else min_eval_frequency
        self._export_strategies = tf.nest.flatten(export_strategies or [])
        self._train_steps_per_iteration = train_steps_per_iteration
        self._check_interval_secs = check_interval_secs

    def extend_train_hooks(self, additional_hooks: Sequence[Any]) -> None:
        self._train_monitors += additional_hooks

    def train(self, delay_secs: float | None = None) -> Any:
        time.sleep(delay_secs or 0)
        return self._train(self._train_monitors, max_steps=self._train_steps)

    def evaluate(self, delay_secs: float | None = None, name: str | None = None) -> Any:
        time.sleep(self._eval_delay_secs if delay_secs is None else delay_secs)
        return self._evaluate(name=name or "one_pass")

    def train_and_evaluate(self) -> tuple[Any, list[Any]]:
        monitors = list(self._train_monitors)
        if self._min_eval_frequency:
            validation = ValidationMonitor(
                input_fn=self._eval_input_fn,
                eval_steps=self._eval_steps,
                every_n_steps=self._min_eval_frequency,
                metrics=self._eval_metrics,
                hooks=self._eval_hooks,
                check_interval_secs=self._check_interval_secs,
            )
            monitors.append(validation)
        self._train(monitors, max_steps=self._train_steps)
        scores = self._evaluate()
        return scores, self._maybe_export(scores)

    def continuous_train_and_eval(
        self, continuous_eval_predicate_fn: _Function | None = None
    ) -> tuple[Any, list[Any]]:
        """Train and evaluate in turns, while the predicate holds for the latest scores."""
        usual = self._train_steps // 10 if self._train_steps else _STEPS_PER_ITERATION
        scores = None
        exports: list[Any] = []
        while self._goes_on(scores, continuous_eval_predicate_fn):
            self._train(self._train_monitors, steps=self._train_steps_per_iteration or usual)
            scores = self._evaluate(name="one_pass")
            exports = self._maybe_export(scores)
        return scores, exports

    def continuous_eval(
        self,
        delay_secs: float | None = None,
        throttle_delay_secs: float | None = None,
        *,
        continuous_eval_predicate_fn: _Function | None = None,
        name: str = "continuous",
    ) -> None:
        """Evaluate each new checkpoint that another process writes."""
        time.sleep(self._eval_delay_secs if delay_secs is None else delay_secs)
        if throttle_delay_secs is None:
            throttle_delay_secs = self._continuous_eval_throttle_secs
        paths = tf.train.checkpoints_iterator(self._estimator.model_dir, throttle_delay_secs)
        scores = None
        while self._goes_on(scores, continuous_eval_predicate_fn):
            scores = self._evaluate(name=name, checkpoint_path=next(paths))
            self._maybe_export(scores)

    def _goes_on(self, scores: Any, predicate: _Function | None) -> bool:
        is_done = scores and self._train_steps and scores["global_step"] >= self._train_steps
        return (predicate is None or predicate(scores)) and not is_done

    def _train(self, monitors: Sequence[Any], **limit: int | None) -> Any:
        if hasattr(self._estimator, "fit"):
            return self._estimator.fit(input_fn=self._train_input_fn, monitors=monitors, **limit)
        hooks = replace_monitors_with_hooks(monitors, self._estimator)
        return self._estimator.train(self._train_input_fn, hooks, **limit)

    def _evaluate(self, **options: Any) -> Any:
        if self._eval_metrics:
            options["metrics"] = self._eval_metrics
        return self._estimator.evaluate(
            input_fn=self._eval_input_fn, steps=self._eval_steps, hooks=self._eval_hooks, **options
        )

    def _maybe_export(self, eval_result: Any) -> list[Any]:
        estimator = self._estimator
        folder = os.path.join(estimator.model_dir, "export")
        return [
            exporter.export(estimator, os.path.join(folder, exporter.name), None, eval_result, True)
            for exporter in self._export_strategies
        ]


def make_export_strategy(
    serving_input_fn: _Function,
    *,
    assets_extra: Mapping[str, str] | None = None,
    as_text: bool = False,
    exports_to_keep: int | None = 5,
) -> Any:
    """Exports a `tf.estimator.Estimator` to `export/Servo` in its folder."""
    options = assets_extra, as_text, exports_to_keep
    return tf_estimator.LatestExporter("Servo", serving_input_fn, *options)


def run(
    experiment_fn: _Function,
    output_dir: str | None = None,
    schedule: str | None = None,
    run_config: Any = None,
    hparams: Any = None,
) -> Any:
    """Make the experiment, and call its method named `schedule`."""
    arguments = [output_dir] if run_config is None else [run_config, hparams]
    return getattr(experiment_fn(*arguments), schedule or "train_and_evaluate")()
