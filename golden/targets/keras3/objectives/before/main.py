"""Own losses, metrics and steps, with flat labels."""
import os
import tempfile

import tensorflow as tf
from tensorflow import keras

from tools import filled, rng, show

x = rng.randn(10, 3).astype("float32")
flags, classes = (x[:, 0] > 0) * 1, x.argmax(1)


class Quartic(keras.losses.Loss):
    def __init__(self):
        super().__init__(keras.losses.Reduction.AUTO, "quartic")

    def call(self, y_true, y_pred):
        return (tf.cast(y_true, "float32") - y_pred) ** 4


class Worst(keras.metrics.Mean):
    def update_state(self, y_true, y_pred, sample_weight=None):
        super().update_state(tf.reduce_max(tf.abs(tf.cast(y_true, "float32") - y_pred)))


def picked(y_true, y_pred):
    return -tf.gather(y_pred, y_true[:, 0], batch_dims=1)


class Pulling(keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = keras.layers.Dense(1, kernel_initializer="ones")

    def call(self, given):
        return self.dense(given)

    def train_step(self, given):
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(self(given) ** 2)
        self.optimizer.minimize(loss, self.trainable_variables, tape=tape)
        return {"loss": loss}


def dense(units, activation):
    return filled(keras.Sequential([keras.layers.Dense(units, activation, input_dim=3)]))


model = dense(1, "sigmoid")
model.compile("SGD", Quartic(), [Worst(name="worst"), "AUC", "binary_crossentropy", "logcosh"])
slower = keras.callbacks.LearningRateScheduler(lambda epoch, rate: rate * tf.math.exp(-0.1))
history = model.fit(x.tolist(), [int(f) for f in flags], 4, 2, 0, [slower], shuffle=False).history
for name in history:
    show(name, history[name])
print(model.metrics_names)
model.save(os.path.join(tempfile.mkdtemp(), "model.h5"))

model = dense(3, "softmax")
model.compile(keras.optimizers.SGD(0.5), picked)
show("picked", model.fit(x, classes, epochs=2, shuffle=False, verbose=0).history["loss"])

model = Pulling()
model.compile(keras.optimizers.SGD(0.1))
show("pulled", model.fit(x, epochs=2, shuffle=False, verbose=0).history["loss"])

mean = keras.metrics.Mean()
mean(3.0)
mean.reset_states()
show("mean", mean(1.0))
