"""The same functions on symbolic tensors and in a layer."""
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import backend as K

from report import noise, show


def of_the_backend(x, y):
    index = K.argmax(x)
    return [
        K.sum(x, axis=[1, 2]), K.mean(x, -1, keepdims=True), K.std(x, 1), K.var(x, 1), K.max(x, 1),
        K.prod(x, 2), K.mean(K.equal(K.argmax(x), K.argmin(y, axis=-1)), 1), index, K.cumsum(x, 1),
        K.sqrt(x), K.sqrt(K.sum(K.square(x), 1)), K.clip(x, -0.2, 0.3), K.pow(x, 2), K.round(3 * x),
        K.concatenate([x, y]), K.stack([x, y], axis=1), K.expand_dims(x), K.batch_flatten(x),
        K.permute_dimensions(x, (0, 2, 1)), K.tile(x, [1, 2, 1]), K.repeat(x[:, 0], 2),
        K.repeat_elements(x, 2, axis=1), K.reverse(x, axes=1), K.one_hot(index, 4),
        K.dot(x, K.constant(noise(4, 2))), K.batch_dot(x, y, axes=[2, 2]),
        K.batch_dot(x[:, 0], y[:, 1], axes=1), K.l2_normalize(1e-7 * x, axis=-1), K.softmax(x),
        K.relu(x, alpha=0.1, max_value=0.5), K.hard_sigmoid(x - y), K.elu(x), K.zeros_like(x),
        K.binary_crossentropy(K.sigmoid(y), K.sigmoid(x)), K.gather(K.constant(noise(4, 2)), index),
        K.categorical_crossentropy(K.softmax(y), K.abs(x)), K.cast(K.any(x > 0.8, -1), "float32"),
        K.reshape(x, (K.shape(x)[0], K.int_shape(x)[1] * 2, K.ndim(x) - 1)),
    ]


def of_tensorflow(x, y):
    left, right = tf.split(x, [1, 3], axis=-1)
    mean, variance = tf.nn.moments(x + 100, [1], keepdims=True)
    return [
        left, right, mean, variance, tf.split(x, 2, 2)[1], tf.unstack(x, axis=1)[2],
        tf.reduce_logsumexp(x, axis=1), tf.math.reduce_std(x, 1), tf.argmax(x, 1), tf.nn.gelu(x),
        tf.nn.leaky_relu(x, alpha=0.1), tf.nn.swish(x), tf.nn.softmax(x, axis=1), tf.math.erf(x),
        tf.pad(x, [[0, 0], [1, 1], [0, 2]], "SYMMETRIC"), tf.roll(x, [1, -1], [1, 2]),
        tf.pad(x, [[0, 0], [1, 0], [0, 0]], constant_values=2), tf.gather(x, [2, 0], axis=1),
        tf.matmul(x, y, transpose_b=True), tf.einsum("bij,bkj->bik", x, y), tf.transpose(x, perm=[0, 2, 1]),
        tf.where(x > 0, x, 2 * y), tf.cast(tf.argmax(x, 2) == 1, tf.float32), x[..., tf.newaxis],
        tf.math.squared_difference(x, y), tf.math.divide_no_nan(x, tf.round(y)), tf.math.floormod(x, 0.3),
        tf.clip_by_value(x, clip_value_min=0.0, clip_value_max=0.5, name="clipped"),
        tf.squeeze(tf.expand_dims(x, 1), axis=1), tf.repeat(x, 2, axis=2), tf.reverse(x, [1]),
    ]


def with_no_equal(x, y):
    batch = tf.shape(x)[0]
    return [
        tf.image.resize(x[..., None], (2, 2)), tf.sort(x, direction="DESCENDING"), tf.math.top_k(x, 2)[0],
        tf.reduce_sum([x, y], axis=0), K.switch(x > 0, x, y), x + tf.ones((batch, 1, 1)),
    ]


class Inside(keras.layers.Layer):
    def call(self, inputs):
        return of_the_backend(*inputs) + of_tensorflow(*inputs)


a, b = keras.Input((3, 4)), keras.Input((3, 4))
data = [noise(2, 3, 4), noise(2, 3, 5)[..., 1:]]
outputs = of_the_backend(a, b) + of_tensorflow(a, b) + with_no_equal(a, b)
print([output.shape[-1] for output in outputs[20:]])
show("symbolic", *keras.Model([a, b], outputs)(data))
show("in a layer", *Inside()([tf.constant(x) for x in data]))
