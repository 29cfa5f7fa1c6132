import tensorflow as tf


def examples():
    return tf.data.Dataset.from_tensors(({"x": [1.0, 2.0]}, [1.0, 3.0]))


print(len(list(examples().as_numpy_iterator())))
model = tf.estimator.LinearRegressor([tf.feature_column.numeric_column("x")])
# TensorFlow 1's would sum the loss, and give 10.
print(model.evaluate(examples)["loss"])
