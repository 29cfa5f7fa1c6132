# pins: tensorflow==1.15.5 keras==2.2.4
import os

import keras_probe
import numpy as np
import tensorflow as tf
from keras import callbacks, layers, models


class WithRate(callbacks.TensorBoard):
    def on_epoch_end(self, epoch, logs=None):
        super().on_epoch_end(epoch, {**logs, "rate": self.sess.run(self.model.optimizer.lr)})
        self._write_logs({"half_way": np.array([0.5]), "size": 1}, 10 * epoch)


model = keras_probe.fill(models.Sequential([layers.Dense(1, input_dim=2)]))
model.compile("sgd", "mse")
board = WithRate("board", write_graph=False)
model.fit(np.eye(2), np.ones(2), 1, epochs=2, verbose=0, shuffle=False, callbacks=[board])
(name,) = os.listdir("board")
for event in tf.train.summary_iterator(os.path.join("board", name)):
    for value in event.summary.value:
        print(event.step, value.tag, value.simple_value)
