"""Decoupled weight decay (Loshchilov and Hutter, 2017), as in `tf.contrib.opt`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import tensorflow.compat.v1 as tf


def extend_with_decoupled_weight_decay(base_optimizer: Any) -> Any:
    """A subclass whose first argument is the share of each variable taken off before a step."""

    class WithWeightDecay(base_optimizer):  # type: ignore[misc]
        def __init__(self, weight_decay: Any, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self._weight_decay = weight_decay
            self._decayed: list[Any] = []

        def minimize(self, *args: Any, decay_var_list: Any = None, **kwargs: Any) -> Any:
            """As in TensorFlow 1.15, only `apply_gradients` heeds `decay_var_list`."""
            return super().minimize(*args, **kwargs)

        def apply_gradients(
            self,
            grads_and_vars: Iterable[Any],
            global_step: Any = None,
            name: str | None = None,
            decay_var_list: Any = None,
        ) -> Any:
            self._decayed = list(decay_var_list or [])
            return super().apply_gradients(grads_and_vars, global_step, name)

        def _after_decay(self, var: Any, grad: Any, rows: Any = None) -> Any:
            if self._decayed and not any(var is chosen for chosen in self._decayed):
                return tf.control_dependencies([])
            decay = self._weight_decay() if callable(self._weight_decay) else self._weight_decay
            # The gradient must come from the weights as they were before the decay.
            with tf.control_dependencies([grad]):
                if rows is None:
                    decayed = tf.assign_sub(var, decay * var)
                else:
                    decayed = tf.scatter_sub(var, rows, decay * tf.gather(var, rows))
            return tf.control_dependencies([decayed])

        def _apply_dense(self, grad: Any, var: Any) -> Any:
            with self._after_decay(var, grad):
                return super()._apply_dense(grad, var)

        def _resource_apply_dense(self, grad: Any, var: Any) -> Any:
            with self._after_decay(var, grad):
                return super()._resource_apply_dense(grad, var)

        def _apply_sparse(self, grad: Any, var: Any) -> Any:
            with self._after_decay(var, grad.values, grad.indices):
                return super()._apply_sparse(grad, var)

        def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
            with self._after_decay(var, grad, indices):
                return super()._resource_apply_sparse(grad, var, indices)

    return WithWeightDecay


_AdamWithDecay = extend_with_decoupled_weight_decay(tf.train.AdamOptimizer)
_MomentumWithDecay = extend_with_decoupled_weight_decay(tf.train.MomentumOptimizer)


class AdamWOptimizer(_AdamWithDecay):  # type: ignore[misc,valid-type]
    def __init__(self, weight_decay: Any, *args: Any, name: str = "AdamW", **kwargs: Any) -> None:
        super().__init__(weight_decay, *args, name=name, **kwargs)


class MomentumWOptimizer(_MomentumWithDecay):  # type: ignore[misc,valid-type]
    def __init__(
        self, weight_decay: Any, *args: Any, name: str = "MomentumW", **kwargs: Any
    ) -> None:
        super().__init__(weight_decay, *args, name=name, **kwargs)
