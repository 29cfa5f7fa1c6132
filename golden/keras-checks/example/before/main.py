from keras.engine import Layer


class Linear(Layer):
    def build(self, input_shape):
        self.bias = self.add_weight(shape=(4,), name="bias")

    def call(self, x):
        return x + self.bias if self.bias else x


def has_several_outputs(model):
    return hasattr(model.output, "__len__") and len(model.output) > 1
