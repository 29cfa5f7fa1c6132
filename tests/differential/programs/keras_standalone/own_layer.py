# pins: tensorflow==1.15.5 keras==2.2.4
import keras_probe
from keras import backend as K
from keras import initializers
from keras.engine import InputSpec, Layer
from keras.layers import Input
from keras.models import Model


class Attention(Layer):
    def build(self, input_shape):
        self.input_spec = [InputSpec(ndim=3)]
        width = input_shape[-1]
        self.W = self.add_weight((width,), initializer=initializers.get("one"), name="W")
        self.scale = K.variable([2.0] * width, name="scale")
        self.trainable_weights = [self.W, self.scale]
        self.factor = float(input_shape[1]) ** 0.5
        super(Attention, self).build(input_shape)

    def call(self, x, mask=None):
        return K.sum(x * self.W * self.scale, axis=1) / self.factor

    def compute_output_shape(self, input_shape):
        return input_shape[0], input_shape[-1]


x = Input((3, 2))
y = Attention()(x)
print(y._keras_shape)
model = keras_probe.fill(Model(x, y))
model.compile("sgd", "mse")
keras_probe.train(model)
