"""Each line of optimizers, on an embedding whose rows repeat or are missing."""
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras.optimizers import legacy

from tools import filled, show

words = np.array([[1, 1, 2], [3, 1, 0], [2, 2, 4], [4, 4, 4]])
targets = np.array([1.0, 0.0, 2.0, -1.0])


class Halving(keras.optimizers.schedules.LearningRateSchedule):
    def __call__(self, step):
        return 0.2 * 0.5**step


def build():
    layers = [keras.layers.Embedding(5, 2), keras.layers.Flatten(), keras.layers.Dense(1)]
    return filled(keras.Sequential([keras.Input((3,)), *layers]))


def train(name, optimizer):
    model = build()
    model.compile(optimizer, "mse", run_eagerly=True)
    for half in 0, 2, 0, 2:
        model.train_on_batch(words[half : half + 2], targets[half : half + 2])
    show(name, model.get_weights()[0][:, 0])


train("sgd", legacy.SGD(lr=0.1, momentum=0.9, nesterov=True, decay=0.3))
train("adam", legacy.Adam(0.1, amsgrad=True, clipnorm=0.2))
train("rmsprop", legacy.RMSprop(0.1, epsilon=0.01, centered=True))
train("rmsprop with momentum", legacy.RMSprop(0.05, 0.8, 0.5))
train("adagrad", legacy.Adagrad(1, epsilon=0.1))
train("adadelta", legacy.Adadelta(1.0, epsilon=0.01))
train("adamax", legacy.Adamax(0.1))
train("nadam", legacy.Nadam(0.1))
train("schedule", legacy.SGD(Halving()))
train("late adamw", keras.optimizers.AdamW(0.1, 0.3, clipvalue=0.1, jit_compile=False))
train("late rmsprop", keras.optimizers.experimental.RMSprop(0.1, momentum=0.5))
train("late nadam", keras.optimizers.experimental.Nadam(0.1))
train("late adagrad", keras.optimizers.experimental.Adagrad(0.3))

first, second, shared = build(), build(), legacy.Adam(0.1)
for _ in range(2):
    with tf.GradientTape(persistent=True) as tape:
        loss = tf.reduce_mean((first(words) * second(words) - 1) ** 2)
    shared.apply_gradients(zip(tape.gradient(loss, first.weights), first.weights))
    shared.apply_gradients(zip(tape.gradient(loss, second.weights), second.weights))
    shared.lr = 0.05
show("shared", [loss, shared.iterations.numpy(), *second.get_weights()[0][:, 0]])
