"""Losses of unrolled sequence models, in which a sequence is a list with one tensor a step."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

_Steps = Sequence[tf.Tensor]
_Loss = Callable[..., tf.Tensor]


def sequence_loss_by_example(
    logits: _Steps,
    targets: _Steps,
    weights: _Steps,
    average_across_timesteps: bool = True,
    softmax_loss_function: _Loss | None = None,
    name: str | None = None,
) -> tf.Tensor:
    """The weighted cross-entropy of each sequence: its log-perplexity, if averaged."""
    if not len(logits) == len(targets) == len(weights):
        counts = f"{len(logits)}, {len(targets)} and {len(weights)}"
        raise ValueError(f"logits, targets and weights must have as many steps, not {counts}")
    loss_of = softmax_loss_function or _cross_entropy
    # Up to TensorFlow 1.1 the documented name of the logits was `inputs`.
    parameters = inspect.signature(loss_of).parameters
    keyword = "inputs" if "inputs" in parameters and "logits" not in parameters else "logits"
    with tf.name_scope(name, "sequence_loss_by_example"):
        steps = zip(logits, targets, weights, strict=True)
        total = tf.add_n([loss_of(labels=y, **{keyword: x}) * weight for x, y, weight in steps])
        return total / (tf.add_n(list(weights)) + 1e-12) if average_across_timesteps else total


def sequence_loss(
    logits: _Steps,
    targets: _Steps,
    weights: _Steps,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    softmax_loss_function: _Loss | None = None,
    name: str | None = None,
) -> tf.Tensor:
    """The sum, or the mean, of `sequence_loss_by_example` over the batch."""
    with tf.name_scope(name, "sequence_loss"):
        losses = sequence_loss_by_example(
            logits, targets, weights, average_across_timesteps, softmax_loss_function
        )
        total = tf.reduce_sum(losses)
        if not average_across_batch:
            return total
        return total / tf.cast(tf.shape(targets[0])[0], total.dtype)


def model_with_buckets(
    encoder_inputs: _Steps,
    decoder_inputs: _Steps,
    targets: _Steps,
    weights: _Steps,
    buckets: Sequence[tuple[int, int]],
    seq2seq: Callable[[_Steps, _Steps], Any],
    softmax_loss_function: _Loss | None = None,
    per_example_loss: bool = False,
    name: str | None = None,
) -> tuple[list[_Steps], list[tf.Tensor]]:
    """The outputs and the loss of one model, unrolled to each (input, output) pair of lengths."""
    longest_in, longest_out = buckets[-1]
    if len(encoder_inputs) < longest_in or min(len(targets), len(weights)) < longest_out:
        raise ValueError(f"The inputs, targets and weights must cover the bucket {buckets[-1]}")
    loss_of: _Loss = sequence_loss_by_example if per_example_loss else sequence_loss
    outputs, losses = [], []
    with tf.name_scope(name, "model_with_buckets"):
        for index, (steps_in, steps_out) in enumerate(buckets):
            with tf.variable_scope(tf.get_variable_scope(), reuse=index > 0):
                logits, _ = seq2seq(encoder_inputs[:steps_in], decoder_inputs[:steps_out])
                truth = targets[:steps_out], weights[:steps_out]
                outputs.append(logits)
                losses.append(loss_of(logits, *truth, softmax_loss_function=softmax_loss_function))
    return outputs, losses


def _cross_entropy(labels: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
    labels = tf.reshape(labels, [-1])
    return tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits)
