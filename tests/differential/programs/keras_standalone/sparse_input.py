# pins: tensorflow==1.15.5 keras==2.2.4
import keras.backend as K
import keras_probe
import scipy.sparse
from arrays import fixed, show
from keras.engine import Layer
from keras.layers import Input
from keras.models import Model


class Projection(Layer):
    def build(self, input_shape):
        self.kernel = self.add_weight(shape=(3, 1), initializer="ones", name="kernel")
        self.bias = self.add_weight(shape=(1,), initializer="ones", name="bias")

    def call(self, x):
        y = K.dot(x, self.kernel)
        return y + self.bias if self.bias else y

    def compute_output_shape(self, input_shape):
        return input_shape[0], 1


x = Input(batch_shape=(None, 3), sparse=True)
model = keras_probe.fill(Model(x, Projection()(x)))
model.compile("sgd", "mse")
rows = scipy.sparse.csr_matrix(fixed("x", (4, 3)).clip(0))
print(*model.fit(rows, fixed("y", (4, 1)), 2, 1, 0, shuffle=False).history["loss"])
show("output", model.predict(rows, batch_size=3))
