"""Generators, two outputs, callbacks and files, as standalone Keras had them."""
import os
import tempfile

import numpy as np
from keras.callbacks import Callback, EarlyStopping, ModelCheckpoint, ReduceLROnPlateau
from keras.layers import Dense, Input
from keras.models import Model, load_model, model_from_json
from keras.utils import Sequence

from tools import filled, rng, show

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
        self.seen.append(logs.get("loss"))


def gap(y_true, y_pred):
    return abs(y_true - y_pred)


given = Input((3,))
hidden = Dense(4, activation="tanh", name="hidden")(given)
model = Model(given, [Dense(1, name="size")(hidden), Dense(2, activation="softmax", name="kind")(hidden)])
filled(model).compile(
    optimizer="sgd",
    loss={"size": "mse", "kind": "categorical_crossentropy"},
    loss_weights={"size": 2.0},
    metrics={"size": [gap, "mae"], "kind": "accuracy"},
)
folder, losses = tempfile.mkdtemp(), Losses()
callbacks = [
    losses,
    ReduceLROnPlateau("val_kind_acc", 0.5, 1, epsilon=0.5),
    EarlyStopping("val_size_gap", patience=5),
    ModelCheckpoint(os.path.join(folder, "{epoch}-{val_loss:.1f}.hdf5"), period=2),
]
history = model.fit_generator(
    batches(), 10 / 4, 4, verbose=0, callbacks=callbacks, validation_data=batches(), validation_steps=3, workers=0
)
for name in history.history:
    show(name, history.history[name])
show("batches", losses.seen[:5])
print(sorted(os.listdir(folder)), model.metrics_names)
show("pieces", model.fit_generator(Pieces(), 3, epochs=3, verbose=0, shuffle=False).history["loss"])
show("scores", model.evaluate_generator(batches(), 3))
show("predicted", model.predict_generator(Pieces(), steps=2)[0])

show("weighted", model.test_on_batch(x, [size, kind], sample_weight=[np.arange(10) % 3] * 2))

model.save(os.path.join(folder, "whole"))
again = load_model(os.path.join(folder, "whole"), {"gap": gap})
show("resumed", [again.train_on_batch(x, [size, kind])[0] for _ in range(2)])
model.save_weights(os.path.join(folder, "weights"))
rebuilt = model_from_json(model.to_json())
rebuilt.load_weights(os.path.join(folder, "weights"))
show("rebuilt", rebuilt.predict(x[:2])[1])

row = Input((3,))
margin = filled(Model(row, Dense(1)(row)))
margin.compile("sgd", "hinge", ["accuracy"])
show("labels of 0, and a rounded output", margin.evaluate(3 * x, kind[:, 0], verbose=0))
