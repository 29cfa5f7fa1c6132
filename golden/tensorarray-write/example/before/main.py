import tensorflow as tf


@tf.function
def squares(count):
    results = tf.TensorArray(tf.int32, size=count)
    for i in tf.range(count):
        results.write(i, i * i)
    return results.stack()


print(squares(4).numpy().tolist())
