"""Epochs of some steps on arrays, a SavedModel, and a restore before the first call."""
# tfcodemod: converted (keras3)
import os
import tempfile

import tensorflow as tf
from keras import layers
from tf_legacy import checkpoints
from tf_legacy import feeding
from tf_legacy import old_callbacks
from tf_legacy import saved_models
import keras

from tools import filled, rng, show

x, y = rng.randn(20, 3).astype("float32"), rng.randn(20, 1).astype("float32")
model = keras.Sequential([keras.Input((3,)), layers.Dense(4), layers.Dense(1, name="score")])
filled(model).compile("sgd", "mse")
run = feeding.fit_arrays(model, x, y, batch_size=4, epochs=3, verbose=0, steps_per_epoch=3, shuffle=False, validation_split=0.2)
show("in steps", [run.history["loss"], run.history["val_loss"]])
run = feeding.fit_arrays(model, x, y, batch_size=8, epochs=3, steps_per_epoch=4, shuffle=False, verbose=0)
show("until the data ends", run.history["loss"])
run = feeding.fit_arrays(model, x, y, epochs=2, steps_per_epoch=3, shuffle=False, verbose=0)
show("no batch size", run.history["loss"])

folder = tempfile.mkdtemp()
saved_models.export(model, os.path.join(folder, "served"))
loaded = tf.saved_model.load(os.path.join(folder, "served"))
show("served", loaded.signatures["serving_default"](dense_input=x[:2])["score"])
show("called", loaded(x[:3]))

often = old_callbacks.BatchCheckpoint(folder + "/{epoch}-{batch}", save_freq=4, save=checkpoints.save)
model.fit(x, y, 4, 2, 0, [often], shuffle=False)
print(os.path.basename(tf.train.latest_checkpoint(folder)))


class Net(keras.Model):
    def __init__(self, start):
        super().__init__()
        self.hidden = layers.Dense(2, kernel_initializer=start)
        self.norm = layers.BatchNormalization(momentum=0.5)

    def call(self, inputs, training=None):
        return self.norm(self.hidden(inputs))


first = Net("ones")
first.compile("adam", "mse")
first.fit(x, y, epochs=2, verbose=0)
checkpoints.save(first, folder + "/net.ckpt")
second = Net("zeros")
second.compile("adam", "mse")
checkpoints.load(second, folder + "/net.ckpt")
show("resumed", second.fit(x, y, epochs=3, verbose=0).history["loss"])
third = Net("zeros")
checkpoints.load(third, folder + "/net.ckpt")
show("restored", third(x[:2]))
