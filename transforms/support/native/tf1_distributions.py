"""The two distributions that policies are mostly made of."""

import math
from typing import Any

import tensorflow as tf


class Normal:
    def __init__(self, loc: Any, scale: Any, *, name: Any = None) -> None:
        self.loc, self.scale = tf.convert_to_tensor(loc), tf.convert_to_tensor(scale)

    def mean(self) -> Any:
        return self.loc * tf.ones_like(self.scale)

    mode = mean

    def stddev(self) -> Any:
        return self.scale * tf.ones_like(self.loc)

    def sample(self, sample_shape: Any = (), seed: Any = None) -> Any:
        counts = tf.reshape(tf.cast(sample_shape, tf.int32), [-1])
        shape = tf.concat([counts, tf.shape(self.mean())], 0)
        noise = tf.random.normal(shape, dtype=self.loc.dtype, seed=seed)
        return self.loc + self.scale * noise

    def log_prob(self, value: Any) -> Any:
        distance = (value - self.loc) / self.scale
        return -0.5 * tf.square(distance) - (0.5 * math.log(2 * math.pi) + tf.math.log(self.scale))

    def prob(self, value: Any) -> Any:
        return tf.exp(self.log_prob(value))

    def entropy(self) -> Any:
        return 0.5 * math.log(2 * math.pi * math.e) + tf.math.log(self.stddev())

    def divergence_from(self, other: "Normal") -> Any:
        ratio = tf.square(self.scale / other.scale)
        distance = (self.loc - other.loc) / other.scale
        return 0.5 * (tf.square(distance) + ratio - 1 - tf.math.log(ratio))


class Categorical:
    def __init__(self, logits: Any = None, probs: Any = None, *, name: Any = None) -> None:
        self.logits = tf.math.log(probs) if logits is None else tf.convert_to_tensor(logits)
        self.probs = tf.nn.softmax(self.logits) if probs is None else tf.convert_to_tensor(probs)

    def mode(self) -> Any:
        return tf.argmax(self.logits, -1, tf.int32)

    def sample(self, sample_shape: Any = (), seed: Any = None) -> Any:
        counts, shape = tf.reshape(tf.cast(sample_shape, tf.int32), [-1]), tf.shape(self.logits)
        rows = tf.reshape(self.logits, [-1, shape[-1]])
        draws = tf.random.categorical(rows, tf.reduce_prod(counts), tf.int32, seed)
        return tf.reshape(tf.transpose(draws), tf.concat([counts, shape[:-1]], 0))

    def log_prob(self, value: Any) -> Any:
        chosen = tf.one_hot(tf.cast(value, tf.int32), tf.shape(self.logits)[-1], True, False)
        return tf.reduce_sum(tf.where(chosen, tf.nn.log_softmax(self.logits), 0), -1)

    def prob(self, value: Any) -> Any:
        return tf.exp(self.log_prob(value))

    def entropy(self) -> Any:
        return -tf.reduce_sum(tf.nn.log_softmax(self.logits) * self.probs, -1)

    def divergence_from(self, other: "Categorical") -> Any:
        gap = tf.nn.log_softmax(self.logits) - tf.nn.log_softmax(other.logits)
        return tf.reduce_sum(tf.nn.softmax(self.logits) * gap, -1)


def kl_divergence(distribution_a: Any, distribution_b: Any) -> Any:
    return distribution_a.divergence_from(distribution_b)
