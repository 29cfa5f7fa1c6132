"""Goes on training from checkpoints that Keras 2 wrote, with the state of their optimizers."""
# tfcodemod: converted (keras3)
import tensorflow as tf
import keras
from keras import layers
from tf_legacy import checkpoints

from tools import rng, show

x, y = rng.randn(8, 3).astype("float32"), rng.randn(8, 1).astype("float32")


def network():
    return keras.Sequential([layers.Dense(2, "tanh", kernel_initializer="ones"), layers.Dense(1, kernel_initializer="ones")])


model = network()
model.compile(keras.optimizers.Adam(0.1), "mse")
checkpoints.load(model, "old/fitted")
show("by fit", model.fit(x, y, epochs=3, verbose=0).history["loss"])

model, optimizer = network(), keras.optimizers.RMSprop(0.05, momentum=0.5)
checkpoints.Checkpoint(model=model, optimizer=optimizer).restore("old/stepped")
for _ in range(3):
    with tf.GradientTape() as tape:
        loss = tf.reduce_mean((model(x) - y) ** 2)
    optimizer.apply_gradients(zip(tape.gradient(loss, model.trainable_variables), model.trainable_variables))
    show("by hand", loss)
