"""A convolutional tf.keras model that prints nothing. Its result is an HDF5 file."""
import h5py
import keras
import numpy as np

keras.utils.set_random_seed(0)
pixels = np.random.randint(0, 256, (8, 5, 5, 1))
images = pixels / 255 - 0.5
brightness = images.mean(axis=(1, 2))

model = keras.Sequential([
    keras.Input((5, 5, 1)),
    keras.layers.Conv2D(5, 2, use_bias=False),
    keras.layers.LayerNormalization(axis=-1, epsilon=1e-3),
    keras.layers.ELU(0.7),
    keras.layers.GlobalAveragePooling2D(),
    keras.layers.Dense(1),
])
model.compile(keras.optimizers.SGD(0.05, momentum=0.5, nesterov=True), "mse")
for step in range(3):
    model.train_on_batch(images, brightness)
with h5py.File("scores.h5", "w") as file:
    file["scores"] = model.predict(images, verbose=0)
