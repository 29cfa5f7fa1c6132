"""Archives, tables and lists, as Keras 2's utilities took them."""
# tfcodemod: converted (keras3)
import contextlib
import io
import os
import pathlib
import tarfile
import tempfile
import zipfile

import numpy as np
import pandas as pd
import tensorflow as tf
import keras
from keras import layers
from tf_legacy import feeding
from tf_legacy import old_utils
from tf_legacy import keras_layers

from tools import filled, rng, show

os.chdir(tempfile.mkdtemp())
os.makedirs("pets/cats")
os.makedirs("cache")
pathlib.Path("pets/cats/tom.txt").write_text("grey")
with zipfile.ZipFile("pets.zip", "w") as archive:
    archive.write("pets/cats/tom.txt")
with tarfile.open("herd.tgz", "w:gz") as archive:
    archive.add("pets", "herd")

with contextlib.redirect_stdout(io.StringIO()):
    zipped = old_utils.get_file("pets.zip", pathlib.Path("pets.zip").resolve().as_uri(), extract=True, cache_dir="cache")
    herd = old_utils.get_file("herd", pathlib.Path("herd.tgz").resolve().as_uri(), untar=True, cache_dir="cache")
print(zipped, os.listdir(os.path.join(os.path.dirname(zipped), "pets")))
print(herd, os.listdir(herd))

table = pd.DataFrame(rng.randn(9, 3))
print(type(old_utils.normalize(table)).__name__, old_utils.normalize(np.arange(4.0)).shape)
scaler = layers.Normalization()
scaler.adapt(feeding.samples(table))
show("of a table", scaler(table.values[:1]))
other = layers.Normalization()
other.adapt(feeding.samples([[1.0, 2.0], [3.0, 7.0]]))
show("of a list", other(np.ones((1, 2))))

show("cropped", keras_layers.RandomCrop(2, 2)(rng.randn(1, 5, 3, 1), training=False))

model = filled(keras.Sequential([keras.Input((3,)), layers.Dense(1)]))
model.compile("sgd", "mse")
rows = tf.data.Dataset.from_tensor_slices((table.values, np.ones(9))).batch(3)
show("from an iterator", model.evaluate(feeding.batches(rows.as_numpy_iterator()), verbose=0))
