# pins: tensorflow==1.15.5 keras==2.2.4
import keras
import keras_probe
from arrays import fixed, show


class Rows(keras.utils.Sequence):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return fixed("x%d" % index, (2 + index, 2)), fixed("y", (2 + index, 1))


model = keras_probe.fill(keras.Sequential([keras.layers.Dense(1, input_dim=2)]))
model.compile("sgd", "mse")
log = model.fit_generator(Rows(), epochs=2, validation_data=Rows(), shuffle=False, verbose=0)
print(*log.history["loss"], *log.history["val_loss"])
print(model.evaluate_generator(Rows(), 2, 10))
show("output", model.predict_generator(Rows(), 2, 10))
