import keras_probe
import tensorflow as tf

tf.reset_default_graph()
for loss in ["logcosh", "kld", "binary_crossentropy", tf.keras.losses.poisson]:
    model = tf.keras.Sequential([tf.keras.layers.Dense(2, input_dim=2, activation="sigmoid")])
    keras_probe.fill(model).compile("sgd", loss, ["acc", "mae"])
    print(model.metrics_names)
    print(*model.train_on_batch(keras_probe.inputs(model), keras_probe.targets(model)))
