"""`tf.contrib.opt.MovingAverageOptimizer`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import tensorflow.compat.v1 as tf


class MovingAverageOptimizer(tf.train.Optimizer):  # type: ignore[misc]
    """Wraps `opt`, and keeps a moving average of each variable that it trains."""

    def __init__(self, opt: Any, average_decay: Any = 0.9999, num_updates: Any = None) -> None:
        super().__init__(use_locking=False, name="MovingAverage")
        self._optimizer = opt
        self._averages = tf.train.ExponentialMovingAverage(average_decay, num_updates)
        self._partner: dict[str, str] = {}

    def compute_gradients(self, *args: Any, **kwargs: Any) -> Any:
        return self._optimizer.compute_gradients(*args, **kwargs)

    def apply_gradients(
        self, grads_and_vars: Iterable[Any], global_step: Any = None, name: str | None = None
    ) -> tf.Operation:
        pairs = list(grads_and_vars)
        trained = [variable for gradient, variable in pairs if gradient is not None]
        with tf.control_dependencies([self._optimizer.apply_gradients(pairs, global_step, name)]):
            update = self._averages.apply(trained)
        for variable in trained:
            own, average = variable.op.name, self._averages.average(variable).op.name
            self._partner.update({own: average, average: own})
        return tf.group(update, name="train_with_avg")

    def swapping_saver(
        self, var_list: Any = None, name: str = "swapping_saver", **kwargs: Any
    ) -> tf.train.Saver:
        """A saver that writes each average under its variable's name, and the other way round."""
        if not self._partner:
            raise RuntimeError("There are no averages to swap in until the training step is built")
        if not isinstance(var_list, dict):
            var_list = {
                variable.op.name: variable for variable in var_list or tf.global_variables()
            }
        by_name = {variable.op.name: variable for variable in var_list.values()}
        swapped = {
            key: by_name[self._partner.get(variable.op.name, variable.op.name)]
            for key, variable in var_list.items()
        }
        return tf.train.Saver(swapped, name=name, **kwargs)
