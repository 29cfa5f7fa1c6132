from keras.engine import Layer


class Linear(Layer):
    def __init__(self, bias=True):
        super().__init__()
        self.bias = bias

    def build(self, input_shape):
        if self.bias:
            self.b = self.add_weight(shape=(4,), name="b")


class Job:
    output = "text"


sized = hasattr(Job().output, "__len__"), hasattr(rows, "__len__")
