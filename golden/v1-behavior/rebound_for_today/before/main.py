import tensorflow as tf

if tf.__version__ >= "2":
    import tensorflow.compat.v1 as tf
print(tf.placeholder(tf.float32, [2]).shape[0].value)
