"""The same functions on symbolic tensors and in a layer."""
# tfcodemod: converted (keras3)
import numpy as np
import tensorflow as tf
import keras
from keras import ops
from tf_legacy import keras_ops
from tf_legacy import keras_tensorflow

from report import noise, show


def of_the_backend(x, y):
    index = ops.cast(ops.argmax(x, axis=-1), "int64")
    return [
        ops.sum(x, axis=[1, 2]), ops.mean(x, -1, keepdims=True), ops.std(x, 1), ops.var(x, 1), ops.max(x, 1),
        ops.prod(x, 2), ops.mean(ops.equal(ops.argmax(x, axis=-1), ops.argmin(y, axis=-1)), 1), index, ops.cumsum(x, 1),
        ops.sqrt(ops.maximum(x, 0.0)), ops.sqrt(ops.sum(ops.square(x), 1)), ops.clip(x, -0.2, 0.3), ops.power(x, 2), ops.round(3 * x),
        ops.concatenate([x, y], axis=-1), ops.stack([x, y], axis=1), ops.expand_dims(x, axis=-1), keras_ops.batch_flatten(x),
        ops.transpose(x, (0, 2, 1)), ops.tile(x, [1, 2, 1]), ops.repeat(ops.expand_dims(x[:, 0], 1), 2, axis=1),
        ops.repeat(x, 2, axis=1), ops.flip(x, axis=1), ops.one_hot(index, 4),
        ops.dot(x, ops.convert_to_tensor(noise(4, 2), keras.backend.floatx())), keras_ops.batch_dot(x, y, axes=[2, 2]),
        keras_ops.batch_dot(x[:, 0], y[:, 1], axes=1), keras_ops.l2_normalize(1e-7 * x, axis=-1), ops.softmax(x),
        keras.activations.relu(x, 0.1, 0.5, 0.0), ops.clip(0.2 * (x - y) + 0.5, 0.0, 1.0), ops.elu(x), ops.zeros_like(x),
        ops.binary_crossentropy(ops.sigmoid(y), ops.sigmoid(x)), ops.take(ops.convert_to_tensor(noise(4, 2), keras.backend.floatx()), index, axis=0),
        ops.categorical_crossentropy(ops.softmax(y), ops.abs(x)), ops.cast(ops.any(x > 0.8, -1), "float32"),
        ops.reshape(x, (-1, x.shape[1] * 2, len(x.shape) - 1)),
    ]


def of_tensorflow(x, y):
    left, right = ops.split(x, [1], axis=-1)
    mean, variance = ops.moments(x + 100, [1], keepdims=True)
    return [
        left, right, mean, variance, ops.split(x, 2, 2)[1], ops.unstack(x, axis=1)[2],
        ops.logsumexp(x, axis=1), ops.std(x, 1), ops.cast(ops.argmax(x, axis=1), "int64"), ops.gelu(x, approximate=False),
        ops.leaky_relu(x, negative_slope=0.1), ops.silu(x), ops.softmax(x, axis=1), ops.erf(x),
        ops.pad(x, [[0, 0], [1, 1], [0, 2]], mode="symmetric"), ops.roll(x, [1, -1], [1, 2]),
        ops.pad(x, [[0, 0], [1, 0], [0, 0]], constant_values=2), ops.take(x, [2, 0], axis=1),
        ops.matmul(x, ops.swapaxes(y, -1, -2)), ops.einsum("bij,bkj->bik", x, y), ops.transpose(x, axes=[0, 2, 1]),
        ops.where(x > 0, x, 2 * y), ops.cast(ops.equal(ops.cast(ops.argmax(x, axis=2), "int64"), 1), "float32"), x[..., None],
        ops.square(ops.subtract(x, y)), ops.divide_no_nan(x, ops.round(y)), ops.mod(x, 0.3),
        ops.clip(x, x_min=0.0, x_max=0.5),
        ops.squeeze(ops.expand_dims(x, 1), axis=1), ops.repeat(x, 2, axis=2), ops.flip(x, [1]),
    ]


def with_no_equal(x, y):
    batch = keras_ops.shape(x)[0]
    return [
        keras_tensorflow.operation("image.resize")(x[..., None], (2, 2)), keras_tensorflow.operation("sort")(x, direction="DESCENDING"), keras_tensorflow.operation("math.top_k")(x, 2)[0],
        keras_tensorflow.operation("reduce_sum")([x, y], axis=0), keras_tensorflow.operation("keras.backend.switch")(x > 0, x, y), x + keras_tensorflow.operation("ones")((batch, 1, 1)),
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
