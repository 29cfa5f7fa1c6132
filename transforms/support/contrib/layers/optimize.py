"""One call that turns a loss into a training operation."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import tensorflow.compat.v1 as tf

from ..training.gradient_steps import Gradients, after, scaled, values_of

OPTIMIZER_CLS_NAMES: dict[str, Callable[..., tf.train.Optimizer]] = {
    "Adagrad": tf.train.AdagradOptimizer,
    "Adam": tf.train.AdamOptimizer,
    "Ftrl": tf.train.FtrlOptimizer,
    "Momentum": lambda learning_rate: tf.train.MomentumOptimizer(learning_rate, momentum=0.9),
    "RMSProp": tf.train.RMSPropOptimizer,
    "SGD": tf.train.GradientDescentOptimizer,
}
OPTIMIZER_SUMMARIES = [
    "learning_rate",
    "loss",
    "gradients",
    "gradient_norm",
    "global_gradient_norm",
]


def optimize_loss(
    loss: tf.Tensor,
    global_step: tf.Variable | None,
    learning_rate: Any,
    optimizer: Any,
    gradient_noise_scale: float | None = None,
    gradient_multipliers: Mapping[Any, Any] | None = None,
    clip_gradients: float | Callable[[Gradients], Gradients] | None = None,
    learning_rate_decay_fn: Callable[..., tf.Tensor] | None = None,
    update_ops: Iterable[Any] | None = None,
    variables: list[tf.Variable] | None = None,
    name: str | None = None,
    summaries: Collection[str] | None = None,
    colocate_gradients_with_ops: bool = False,
    increment_global_step: bool = True,
) -> tf.Tensor:
    """The loss, as a tensor that also runs the update operations and one step of `optimizer`.

    `optimizer` is a key of OPTIMIZER_CLS_NAMES, an optimiser, or a class or function that makes
    one from the learning rate. A number as `clip_gradients` limits the global norm.
    """
    if summaries is None:
        summaries = ["loss", "learning_rate", "global_gradient_norm"]
    if global_step is None:
        global_step = tf.train.get_global_step()
    with tf.variable_scope(name, "OptimizeLoss", [loss, global_step]):
        if update_ops is None:
            update_ops = tf.get_collection(tf.GraphKeys.UPDATE_OPS)
        if updates := list(update_ops):
            loss = after(updates, loss)
        rate = _rate_tensor(learning_rate)
        if rate is not None and learning_rate_decay_fn is not None:
            if global_step is None:
                raise ValueError("learning_rate_decay_fn needs a global_step")
            rate = learning_rate_decay_fn(rate, global_step)
            if "learning_rate" in summaries:
                tf.summary.scalar("learning_rate", rate)

        optimizer = _make_optimizer(optimizer, rate)
        gradients = optimizer.compute_gradients(
            loss,
            tf.trainable_variables() if variables is None else variables,
            colocate_gradients_with_ops=colocate_gradients_with_ops,
        )
        if gradient_noise_scale is not None:
            gradients = [(_noisy(each, gradient_noise_scale), var) for each, var in gradients]
        if gradient_multipliers is not None:
            gradients = [_multiplied(each, var, gradient_multipliers) for each, var in gradients]
        clipped = _clip(gradients, clip_gradients)
        _summarize(summaries, loss, gradients, clipped)
        step = optimizer.apply_gradients(
            clipped, global_step=global_step if increment_global_step else None, name="train"
        )
        return after([step], loss)


def _rate_tensor(learning_rate: Any) -> tf.Tensor | None:
    """A number becomes a variable, which checkpoints hold."""
    if learning_rate is None or tf.is_tensor(learning_rate):
        return learning_rate
    if learning_rate < 0:
        raise ValueError(f"The learning rate cannot be negative: {learning_rate}")
    initializer = tf.constant_initializer(learning_rate)
    return tf.get_variable("learning_rate", [], initializer=initializer, trainable=False)


def _make_optimizer(optimizer: Any, rate: tf.Tensor | None) -> tf.train.Optimizer:
    if isinstance(optimizer, str):
        if optimizer not in OPTIMIZER_CLS_NAMES:
            raise ValueError(f"optimizer must be one of {list(OPTIMIZER_CLS_NAMES)}: {optimizer!r}")
        return OPTIMIZER_CLS_NAMES[optimizer](learning_rate=rate)
    if isinstance(optimizer, type):
        return optimizer(learning_rate=rate)
    if callable(optimizer):
        return optimizer() if rate is None else optimizer(rate)
    return optimizer


def _noisy(gradient: Any, scale: float) -> tf.Tensor | None:
    if gradient is None:
        return None
    dense = tf.convert_to_tensor(gradient)
    return dense + scale * tf.truncated_normal(tf.shape(dense), dtype=dense.dtype)


def _multiplied(gradient: Any, var: tf.Variable, factors: Mapping[Any, Any]) -> tuple[Any, Any]:
    factor = factors.get(var, factors.get(var.name))
    return gradient if factor is None else scaled(gradient, factor), var


def _clip(gradients: Gradients, limit: Any) -> Gradients:
    if limit is None:
        return gradients
    if callable(limit):
        return list(limit(gradients))
    values, variables = zip(*gradients, strict=True)
    return list(zip(tf.clip_by_global_norm(values, limit)[0], variables, strict=True))


def _summarize(
    wanted: Collection[str], loss: tf.Tensor, raw: Gradients, clipped: Gradients
) -> None:
    def summarize_global_norm(name: str, gradients: Gradients) -> None:
        if "global_gradient_norm" in wanted or "gradient_norm" in wanted:
            tf.summary.scalar(name, tf.global_norm([gradient for gradient, _ in gradients]))

    summarize_global_norm("global_norm/gradient_norm", raw)
    if "loss" in wanted:
        tf.summary.scalar("loss", loss)
    for gradient, var in clipped:
        tag = var.name.replace(":", "_")
        if gradient is not None and "gradients" in wanted:
            tf.summary.histogram(f"gradients/{tag}", values_of(gradient))
        if gradient is not None and "gradient_norm" in wanted:
            tf.summary.scalar(f"gradient_norm/{tag}", tf.global_norm([gradient]))
    if clipped is not raw:
        summarize_global_norm("global_norm/clipped_gradient_norm", clipped)
