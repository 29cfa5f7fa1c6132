"""Restores into models that are yet to be built, and loads SavedModels that Keras 2 wrote."""
# tfcodemod: converted (keras3)
import tempfile

import tensorflow as tf
from keras import layers
from tf_legacy import checkpoints
from tf_legacy import compiled_files
from tf_legacy import nested_weights
import keras

from tools import rng, show

x, y = rng.randn(8, 3).astype("float32"), rng.randn(8, 1).astype("float32")
folder = tempfile.mkdtemp()


class Coder(keras.Model):
    def __init__(self, start):
        super().__init__()
        self.encoder = keras.Sequential([layers.Dense(2, kernel_initializer=start)])
        self.blocks = [layers.Dense(1, kernel_initializer=start), layers.BatchNormalization()]

    def call(self, inputs, training=None):
        return self.blocks[1](self.blocks[0](self.encoder(inputs)))


def stepper(model, optimizer):
    @tf.function
    def step():
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean((model(x) - y) ** 2)
        weights = model.trainable_variables
        optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights))
        return loss

    return step


for start in "ones", "zeros":
    model, optimizer = Coder(start), keras.optimizers.Adam(0.1)
    checkpoint = checkpoints.Checkpoint(model=model, optimizer=optimizer)
    manager = tf.train.CheckpointManager(checkpoint, folder, 2)
    checkpoint.restore(manager.latest_checkpoint)
    step = stepper(model, optimizer)
    show("from " + start, [step(), step(), step()])
    manager.save()

parts = Coder("zeros")
checkpoints.Checkpoint(model=parts).restore("old/ckpt-1")
show("a part first", parts.encoder(x[:1]))
show("then the whole", parts(x[:2]))
built = Coder("zeros")
checkpoints.Checkpoint(model=built).restore("old/ckpt-1")
built(keras.Input(batch_shape=(None, 3)))
show("only built", nested_weights.get_weights(built)[0])

checkpoints.save(model.encoder, folder + "/encoder")
chain = keras.Sequential([layers.Dense(2)])
checkpoints.load_weights(chain, folder + "/encoder")
show("no input shape", chain.predict(x[:1], verbose=0))

for shipped in compiled_files.load_saved_model("of_2_4"), compiled_files.load_saved_model("of_2_15"):
    show("loaded", shipped.predict(x[:2], verbose=0))
    show("evaluated", shipped.evaluate(x, y, verbose=0))
