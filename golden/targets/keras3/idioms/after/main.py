"""Common ways to write a layer, a metric or a loop that Keras 3 takes otherwise."""
# tfcodemod: converted (keras3)
import numpy as np
import tensorflow as tf
import keras
from keras import layers
from tf_legacy import label_shapes
from tf_legacy import multi_output
from tf_legacy import tapes
from keras import ops
from tf_legacy import keras_layers
from tf_legacy import keras_masks
from tf_legacy import keras_tensorflow

from report import fill, noise, show


class Gate(layers.Layer):
    @keras_tensorflow.autograph
    def call(self, x):
        if ops.sum(x) > 0:
            return 2 * x
        return -x


class Doubled(layers.Dense):
    compute_output_spec = keras.Operation.compute_output_spec  # Runs `call`, as Keras 2 did.

    def call(self, x):
        return self.activation(2 * ops.matmul(x, ops.convert_to_tensor(self.kernel)) + self.bias)


class Cell(keras.layers.Layer):
    state_size = property(lambda self: 2)

    def __init__(self):
        super().__init__()
        self.mix = layers.Dense(2)

    build = keras_layers.build_by_a_step

    def call(self, x, states):
        output = self.mix(x) + states[0]
        return output, [output]


class Count(keras.metrics.Metric):
    def __init__(self):
        super().__init__(name="count")
        self.seen = keras.Variable(0.0)

    def update_state(self, y_true, y_pred, sample_weight=None):
        y_true = label_shapes.fitted(y_true, y_pred)
        self.seen.assign_add(1.0)

    def result(self):
        return self.seen + 0


class Heads(keras.Model):
    def __init__(self):
        super().__init__()
        self.both = layers.Dense(2)

    def call(self, x, training=None):
        return self.both(x)[:, :1], self.both(x)[:, 1:]


@tf.function
def halve(weights):
    for weight in weights:
        weight.assign(weight / 2)


keras.utils.get_custom_objects().update({"gelu": lambda x: x * ops.sigmoid(x)})
x, y = noise(4, 3, 2), np.arange(4.0, dtype="float32")
model = keras.Sequential(
    [keras.Input((3, 2)), keras_masks.RNN(Cell()), Gate(), layers.Activation(keras.utils.get_custom_objects()["gelu"]), Doubled(2)]
)
fill(model)
halve(tapes.values(model.trainable_weights))
model.compile("sgd", "mse", metrics=[Count()])
show("counted", model.test_on_batch(x, y[:, None]), model.test_on_batch(x, y[:, None]))
model.compile("sgd", "mae", metrics=[])
show("compiled again", model.test_on_batch(x, y[:, None]))
show("shortened", keras.Sequential(keras_layers.with_input(model.layers[:-1])).count_params())

show("by hand", keras.losses.mean_squared_error(*label_shapes.broadcast(y, model(x)[:, :1])), keras.losses.Huber()(ops.convert_to_tensor([[1, 2]]), noise(1, 2)))

heads = Heads()
heads(x[:, 0])
fill(heads)
multi_output.compile(heads, "sgd", ["mse", "mae"])
show("heads", multi_output.test_on_batch(heads, x[:, 0], [y[:, None], y[:, None]]))

words = keras.Input((3,))
embedded = layers.Embedding(4, 2, mask_zero=True)(words)
attended, scores = keras_masks.MultiHeadAttention(1, 2, kernel_initializer=keras.initializers.GlorotUniform(input_axes=[0, 1], output_axes=[0, 2]))(embedded, embedded, return_attention_scores=True)
show("padding", keras.Model(words, scores)(np.array([[1, 2, 0]]))[..., 2, :])
