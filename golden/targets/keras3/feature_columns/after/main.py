"""Each kind of feature column, alone, in training and in a saved model."""
# tfcodemod: converted (keras3)
import tempfile

import numpy as np
import tensorflow as tf
from tensorflow import feature_column as fc
import keras
from keras import layers
from tf_legacy import model_files
from tf_legacy import old_optimizers
from tf_legacy import feature_columns

from tools import filled, show

people = {
    "age": np.array([10, 25, 40, 70, 33, 18]),
    "kind": np.array(["a", "b", "z", "", "a", "c"]),
    "floor": np.array([0, 1, 2, 3, 1, -1]),
    "tags": np.array([["a", "b"], ["a", ""], ["", ""], ["q", "a"], ["b", "b"], ["c", "a"]]),
}
rows = tf.data.Dataset.from_tensor_slices((people, np.array([0, 1, 1, 0, 1, 0]))).batch(4)
batch = next(iter(rows))[0]

decade = fc.bucketized_column(fc.numeric_column("age"), [18, 30, 50])
kind = fc.categorical_column_with_vocabulary_list("kind", ["a", "b", "c"])
tags = fc.categorical_column_with_vocabulary_list("tags", ["a", "b"], num_oov_buckets=2)
crossed = fc.indicator_column(fc.crossed_column([decade, kind], 5))
for column in (
    decade,
    crossed,
    fc.indicator_column(kind),
    fc.indicator_column(fc.categorical_column_with_hash_bucket("kind", 3)),
    fc.indicator_column(fc.categorical_column_with_identity("floor", 3, 2)),
    fc.embedding_column(tags, 2, "sqrtn", keras.initializers.Constant(0.5)),
):
    show("column", feature_columns.CategoricalFeatures(column)(batch))

model = keras.Sequential([feature_columns.CategoricalFeatures([decade, crossed, fc.embedding_column(kind, 2)]), layers.Dense(1)])
model.compile(old_optimizers.Adam(), keras.losses.BinaryCrossentropy(from_logits=True))
model.predict(rows, verbose=0)
filled(model)
show("losses", model.fit(rows, epochs=3, verbose=0).history["loss"])
show("embedded", model.get_weights()[0])

folder = tempfile.mkdtemp()
model_files.save_model(model, folder)
show("loaded", model_files.load_new_model(folder, compile=False).predict(rows, verbose=0))
