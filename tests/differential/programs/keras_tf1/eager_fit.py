import keras_probe
import tensorflow as tf

tf.enable_eager_execution()
model = keras_probe.fill(tf.keras.Sequential([tf.keras.layers.Dense(2, input_dim=2)]))
model.compile(tf.keras.optimizers.Adam(lr=0.1), "mse", ["accuracy"])
log = model.fit(keras_probe.inputs(model), keras_probe.targets(model), epochs=2, verbose=0)
print(*log.history["loss"], *log.history["acc"])
