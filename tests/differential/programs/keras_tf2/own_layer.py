# interpreter: TFCODEMOD_TF215_PYTHON
import tensorflow as tf


class Scale(tf.keras.layers.Layer):
    def build(self, input_shape):
        self.scale = self.add_weight("scale", shape=[input_shape[-1]], initializer="ones")

    def call(self, x):
        return tf.keras.activations.hard_sigmoid(x * self.scale)


with tf.GradientTape() as tape:
    layer = Scale()
    y = layer(tf.constant([[1.0, 2.0]]))
print(y.numpy(), tape.gradient(y, layer.scale).numpy())
