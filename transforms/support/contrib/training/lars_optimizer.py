"""`tf.contrib.opt.LARSOptimizer`: layer-wise adaptive rate scaling (You et al., 2017)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf


class LARSOptimizer(tf.train.Optimizer):  # type: ignore[misc]
    """A variable whose name holds an entry of `skip_list` gets plain momentum."""

    def __init__(
        self,
        learning_rate: Any,
        momentum: float = 0.9,
        weight_decay: float = 0.0001,
        eeta: float = 0.001,
        epsilon: float = 0.0,
        name: str = "LARSOptimizer",
        skip_list: Sequence[str] | None = None,
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(use_locking=False, name=name)
        self._rate, self._momentum, self._decay = learning_rate, momentum, weight_decay
        self._eeta, self._epsilon = eeta, epsilon
        self._skipped, self._use_nesterov = skip_list or (), use_nesterov

    def _create_slots(self, var_list: Sequence[Any]) -> None:
        for var in var_list:
            self._zeros_slot(var, "momentum", self._name)

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        rate = self._rate
        if not any(part in var.name for part in self._skipped):
            size, pull = tf.norm(var), tf.norm(grad)
            trust = self._eeta * size / (pull + self._decay * size + self._epsilon)
            rate *= tf.where((size > 0) & (pull > 0), trust, 1.0)
            grad += self._decay * var
        slot = self.get_slot(var, "momentum")
        velocity = tf.assign(slot, self._momentum * slot + rate * grad)
        step = rate * grad + self._momentum * velocity if self._use_nesterov else velocity
        return tf.group(tf.assign_sub(var, step))

    _resource_apply_dense = _apply_dense
