import keras_probe
import tensorflow as tf


class Scale(tf.keras.layers.Layer):
    def build(self, input_shape):
        self.scale = self.add_variable("scale", [input_shape[-1].value])

    def call(self, x):
        self.add_loss(tf.reduce_mean(x), inputs=True)
        return tf.log(1 + tf.exp(x * self.scale))


x = tf.keras.Input((2,))
model = keras_probe.fill(tf.keras.Model(x, Scale()(x) * 2))
model.compile("sgd", "mse")
print([layer.name for layer in model.layers], [weight.name for weight in model.weights])
keras_probe.train(model)
