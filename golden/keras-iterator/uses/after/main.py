import tensorflow as tf


def examples():
    return tf.data.Dataset.from_tensors(([[1.0]], [[2.0]])).repeat()


def batches():
    return examples().take(4)


layer = tf.keras.layers.Dense(1, input_shape=(1,), kernel_initializer="zeros", use_bias=False)
model = tf.keras.Sequential([layer])
model.compile(tf.keras.optimizers.SGD(0.25), "mse")
model.fit(batches(), steps_per_epoch=2, verbose=0)
print(model.evaluate(examples(), steps=1, verbose=0))
