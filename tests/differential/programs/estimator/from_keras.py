import tensorflow as tf
from arrays import fixed, show
from estimator_probe import old_checkpoint


def dataset():
    return tf.data.Dataset.from_tensors((fixed("x", [4, 3]), fixed("y", [4, 1]))).repeat(3)


network = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="ones", input_shape=[3])])
network.compile("sgd", "mse", ["mae"])
model = tf.keras.estimator.model_to_estimator(network, model_dir="model")
show("scores", model.train(dataset).evaluate(dataset))
print(model.get_variable_names())
show("restored", model.evaluate(dataset, checkpoint_path=old_checkpoint(model)))
