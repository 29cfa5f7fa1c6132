import probe
import tensorflow as tf

class Scale(tf.layers.Layer):
    def build(self, shape):
        self.gain = self.add_variable("gain", [shape[-1].value])
        self.built = True

    def call(self, x):
        return x * self.gain


x = probe.constant("x", [2, 3])
probe.report(Scale()(Scale()(x)), [x], checkpoint=True)
