"""Generators, two outputs, callbacks and files, as standalone Keras had them."""
# tfcodemod: converted (keras3)
import os
import tempfile

import numpy as np
from keras.callbacks import Callback, EarlyStopping
from tf_legacy.old_callbacks import ReduceLROnPlateau
from tf_legacy.old_callbacks import ModelCheckpoint
from keras.layers import Dense, Input
from keras.models import Model
from tf_legacy.model_files import load_new_model as load_model
from tf_legacy.model_files import model_from_json
from keras.utils import Sequence

from tools import filled, rng, show
from tf_legacy import clipped_losses
from tf_legacy import feeding
from tf_legacy import label_shapes
from tf_legacy import model_files
from tf_legacy import multi_output
from tf_legacy import old_callbacks
from tf_legacy import results
from tf_legacy import weight_files

x, size = rng.randn(10, 3), rng.randn(10)
kind = np.eye(2)[(x[:, 0] > 0) * 1]


def batches():
    while True:
        for start in 0, 4, 8:
            part = slice(start, start + 4)
            yield x[part], [size[part], kind[part]]


class Pieces(Sequence):
    def __len__(self):
        return 5

    def __getitem__(self, index):
        part = slice(2 * index, 2 * index + 2)
        return x[part], [size[part], kind[part]]


class Losses(Callback):
    def on_train_begin(self, logs={}):
        self.seen = []

    def on_batch_end(self, batch, logs={}):
        logs = old_callbacks.batch_logs(self, batch, logs)
        self.seen.append(logs.get("loss"))


def gap(y_true, y_pred):
    return abs(y_true - y_pred)


given = Input((3,))
hidden = Dense(4, activation="tanh", name="hidden")(given)
model = Model(given, [Dense(1, name="size")(hidden), Dense(2, activation="softmax", name="kind")(hidden)])
multi_output.compile(
    filled(model),
    optimizer="sgd",
    loss={"size": label_shapes.MeanOfWeighted("mse"), "kind": label_shapes.MeanOfWeighted(clipped_losses.categorical_crossentropy)},
    loss_weights={"size": 2.0},
    metrics={"size": [label_shapes.Metric(gap, by_batch_size=True), "mean_absolute_error"], "kind": "acc"},
)
folder, losses = tempfile.mkdtemp(), Losses()
callbacks = [
    losses,
    ReduceLROnPlateau("val_kind_acc", 0.5, 1, min_delta=0.5, mode="max"),
    EarlyStopping("val_size_gap", patience=5, mode="min"),
    ModelCheckpoint(os.path.join(folder, "{epoch}-{val_loss:.1f}.hdf5"), period=2, save=model_files.save_hdf5),
]
history = model.fit(
    feeding.batches(batches(), 10 / 4), epochs=4, verbose=0, callbacks=callbacks, validation_data=feeding.batches(batches(), 3, goes_on=True)
)
for name in results.history(history, validation_first=True):
    show(name, results.history(history, validation_first=True)[name])
show("batches", losses.seen[:5])
print(sorted(os.listdir(folder)), results.metrics_names(model))
show("pieces", model.fit(feeding.batches(Pieces(), 3, goes_on=True), epochs=3, verbose=0).history["loss"])
show("scores", multi_output.evaluate(model, feeding.batches(batches(), 3), verbose=0))
show("predicted", model.predict(feeding.inputs(Pieces(), 2), verbose=0)[0])

show("weighted", multi_output.test_on_batch(model, x, [size, kind], sample_weight=[np.arange(10) % 3] * 2))

model_files.save_hdf5(model, os.path.join(folder, "whole"))
again = load_model(os.path.join(folder, "whole"), {"gap": gap})
show("resumed", [multi_output.train_on_batch(again, x, [size, kind])[0] for _ in range(2)])
weight_files.save(model, os.path.join(folder, "weights"))
rebuilt = model_from_json(model.to_json())
weight_files.load(rebuilt, os.path.join(folder, "weights"))
show("rebuilt", rebuilt.predict(x[:2], verbose=0)[1])

row = Input((3,))
margin = filled(Model(row, Dense(1)(row)))
multi_output.compile(margin, "sgd", label_shapes.MeanOfWeighted(clipped_losses.hinge), metrics=[label_shapes.RoundedAccuracy("acc")])
show("labels of 0, and a rounded output", multi_output.evaluate(margin, 3 * x, kind[:, 0], verbose=0))
