import keras_probe
import tensorflow as tf

tf.reset_default_graph()
for optimizer in [
    "adadelta",
    "nadam",
    tf.keras.optimizers.RMSprop(lr=0.1, decay=0.5),
    tf.keras.optimizers.SGD(0.5, clipnorm=0.1),
    tf.train.AdamOptimizer(0.1),
]:
    model = keras_probe.fill(tf.keras.Sequential([tf.keras.layers.Dense(2, input_dim=2)]))
    model.compile(optimizer, "mse")
    keras_probe.train(model, steps=2)
model.compile("adagrad", "mse")
keras_probe.train(model, steps=2)
