# pins: tensorflow==1.15.5 keras==2.2.4
import itertools

import keras
import keras.backend as K
import keras_probe
from arrays import fixed, show


class Score(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        show("validated", self.model.predict(self.validation_data[0]))


def dice(y_true, y_pred):
    return K.sum(y_true * y_pred) / K.sum(y_true + y_pred)


x, y = fixed("x", (5, 2)), fixed("y", (5, 1)) > 0
model = keras_probe.fill(keras.Sequential([keras.layers.Dense(1, activation="sigmoid", input_dim=2)]))
model.compile("sgd", "binary_crossentropy", [dice, "acc"])
log = model.fit(x, y, 3, 1, 0, [Score()], validation_data=[x, y], class_weight="auto", shuffle=False)
print(*log.history["dice"], *log.history["val_dice"], *log.history["val_acc"])
pairs = zip(itertools.cycle([x[:4], x[4:]]), itertools.cycle([y[:4], y[4:]]))
log = model.fit_generator(pairs, len(x) / 4, verbose=0, class_weight={0: 1.0, 1: 3.0})
print(*log.history["loss"], *log.history["dice"])
print(*model.evaluate_generator(([x, y] for _ in itertools.count()), 2))
