"""`tf.contrib.mixed_precision`: scales the loss up, so that small float16 gradients survive."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import tensorflow.compat.v1 as tf


class FixedLossScaleManager:
    def __init__(self, loss_scale: float) -> None:
        self._loss_scale = tf.convert_to_tensor(loss_scale, tf.float32)

    def get_loss_scale(self) -> Any:
        return self._loss_scale

    def update_loss_scale(self, finite_grads: Any) -> Any:
        return tf.no_op()


class ExponentialUpdateLossScaleManager:
    """Raises the scale after a run of finite gradients, and lowers it after enough others."""

    def __init__(
        self,
        init_loss_scale: float,
        incr_every_n_steps: int,
        decr_every_n_nan_or_inf: int = 2,
        incr_ratio: float = 2,
        decr_ratio: float = 0.8,
    ) -> None:
        self._loss_scale = tf.Variable(float(init_loss_scale), False, name="loss_scale")
        self._good_steps = tf.Variable(0, False, name="good_steps")
        self._bad_steps = tf.Variable(0, False, name="bad_steps")
        self._good_limit, self._bad_limit = incr_every_n_steps, decr_every_n_nan_or_inf
        self._incr_ratio, self._decr_ratio = incr_ratio, decr_ratio

    def get_loss_scale(self) -> Any:
        return self._loss_scale

    def update_loss_scale(self, finite_grads: Any) -> Any:
        scale = tf.identity(self._loss_scale)
        good = tf.where(finite_grads, self._good_steps + 1, 0)
        bad = self._bad_steps + tf.where(finite_grads, 0, 1)
        raised, lowered = scale * self._incr_ratio, tf.maximum(1.0, scale * self._decr_ratio)
        changed = tf.where(finite_grads, tf.where(tf.is_finite(raised), raised, scale), lowered)
        changes = tf.where(finite_grads, good >= self._good_limit, bad >= self._bad_limit)
        return tf.group(
            self._loss_scale.assign(tf.where(changes, changed, scale)),
            self._good_steps.assign(tf.where(changes, 0, good)),
            self._bad_steps.assign(tf.where(changes, 0, bad)),
        )


class LossScaleOptimizer(tf.train.Optimizer):  # type: ignore[misc]
    """Wraps `opt`, and skips a step whose gradients are not all finite."""

    def __init__(self, opt: Any, loss_scale_manager: Any) -> None:
        super().__init__(use_locking=False, name="LossScale")
        self._opt, self._loss_scale_manager = opt, loss_scale_manager

    def compute_gradients(self, loss: Any, *args: Any, **kwargs: Any) -> list[tuple[Any, Any]]:
        scale = self._loss_scale_manager.get_loss_scale()
        pairs = self._opt.compute_gradients(loss * tf.cast(scale, loss.dtype), *args, **kwargs)
        return [
            (None if grad is None else tf.scalar_mul(tf.cast(1 / scale, grad.dtype), grad), var)
            for grad, var in pairs
        ]

    def apply_gradients(
        self, grads_and_vars: Iterable[Any], global_step: Any = None, name: str | None = None
    ) -> Any:
        pairs = list(grads_and_vars)
        values = [getattr(grad, "values", grad) for grad, _ in pairs if grad is not None]
        finite = tf.reduce_all([tf.reduce_all(tf.is_finite(each)) for each in values])
        step = tf.cond(
            finite, lambda: tf.group(self._opt.apply_gradients(pairs, global_step, name)), tf.no_op
        )
        with tf.control_dependencies([step]):
            return self._loss_scale_manager.update_loss_scale(finite)
