"""The variants of Adam in `tf.contrib.opt`. Their variables have Adam's names."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf


class _AdamVariant(tf.train.AdamOptimizer):  # type: ignore[misc]
    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "Adam",
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, use_locking, name)

    def _coefficients(self, var: Any) -> list[tf.Tensor]:
        """The learning rate corrected for bias, beta1, beta2 and epsilon, in `var`'s type."""
        values = *self._get_beta_accumulators(), self._lr_t
        values += self._beta1_t, self._beta2_t, self._epsilon_t
        power1, power2, rate, *rest = (tf.cast(value, var.dtype.base_dtype) for value in values)
        return [rate * tf.sqrt(1 - power2) / (1 - power1), *rest]

    def _moments(self, var: Any) -> tuple[Any, Any]:
        return self.get_slot(var, "m"), self.get_slot(var, "v")

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        return self._apply_sparse(tf.IndexedSlices(grad, indices), var)


class LazyAdamOptimizer(_AdamVariant):
    """For a sparse gradient, updates only the rows that it has."""

    def _apply_sparse(self, grad: tf.IndexedSlices, var: Any) -> Any:
        rate, beta1, beta2, epsilon = self._coefficients(var)
        (m, v), rows = self._moments(var), grad.indices
        new_m = beta1 * tf.gather(m, rows) + (1 - beta1) * grad.values
        new_v = beta2 * tf.gather(v, rows) + (1 - beta2) * tf.square(grad.values)
        return tf.group(
            tf.scatter_update(m, rows, new_m),
            tf.scatter_update(v, rows, new_v),
            tf.scatter_sub(var, rows, rate * new_m / (tf.sqrt(new_v) + epsilon)),
        )


class NadamOptimizer(_AdamVariant):
    """Adam with Nesterov momentum (Dozat, 2016)."""

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        return self._step(grad, var, 1.0)

    _resource_apply_dense = _apply_dense

    def _apply_sparse(self, grad: tf.IndexedSlices, var: Any) -> Any:
        def dense(rows: tf.Tensor) -> tf.Tensor:
            return tf.unsorted_segment_sum(rows, grad.indices, tf.shape(var)[0])

        # All the moments decay, but only the rows in the gradient move.
        return self._step(dense(grad.values), var, dense(tf.ones_like(grad.values)))

    def _step(self, grad: Any, var: Any, moves: Any) -> tf.Operation:
        rate, beta1, beta2, epsilon = self._coefficients(var)
        m, v = self._moments(var)
        new_m = tf.assign(m, beta1 * m + (1 - beta1) * grad)
        new_v = tf.assign(v, beta2 * v + (1 - beta2) * tf.square(grad))
        ahead = beta1 * new_m + (1 - beta1) * grad
        return tf.group(tf.assign_sub(var, moves * rate * ahead / (tf.sqrt(new_v) + epsilon)))


class AdaMaxOptimizer(tf.train.Optimizer):  # type: ignore[misc]
    """Adam with the infinity norm (Kingma and Ba, 2015, section 7.1)."""

    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        use_locking: bool = False,
        name: str = "AdaMax",
    ) -> None:
        super().__init__(use_locking, name)
        self._rate, self._beta1, self._beta2, self._epsilon = learning_rate, beta1, beta2, epsilon

    def _create_slots(self, var_list: Any) -> None:
        first = min(var_list, key=lambda var: var.name)
        self._power = self._create_non_slot_variable(self._beta1, "beta1_power", first)
        for var in var_list:
            self._zeros_slot(var, "m", self._name)
            self._zeros_slot(var, "v", self._name)

    def _moments_and_step(self, grad: Any, m: Any, v: Any) -> tuple[Any, Any, Any]:
        m = self._beta1 * m + (1 - self._beta1) * grad
        v = tf.maximum(self._beta2 * v, tf.abs(grad))
        return m, v, tf.cast(self._rate / (1 - self._power), grad.dtype) * m / (v + self._epsilon)

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        m, v = self.get_slot(var, "m"), self.get_slot(var, "v")
        new_m, new_v, step = self._moments_and_step(grad, m, v)
        return tf.group(tf.assign(m, new_m), tf.assign(v, new_v), tf.assign_sub(var, step))

    _resource_apply_dense = _apply_dense

    def _apply_sparse(self, grad: tf.IndexedSlices, var: Any) -> Any:
        m, v, rows = self.get_slot(var, "m"), self.get_slot(var, "v"), grad.indices
        old = tf.gather(m, rows), tf.gather(v, rows)
        new_m, new_v, step = self._moments_and_step(grad.values, *old)
        return tf.group(
            tf.scatter_update(m, rows, new_m),
            tf.scatter_update(v, rows, new_v),
            tf.scatter_sub(var, rows, step),
        )

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        return self._apply_sparse(tf.IndexedSlices(grad, indices), var)

    def _finish(self, update_ops: list[Any], name_scope: str) -> Any:
        with tf.control_dependencies(update_ops):
            return tf.group(self._power.assign(self._power * self._beta1), name=name_scope)
