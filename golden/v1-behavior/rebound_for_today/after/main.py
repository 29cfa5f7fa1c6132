import tensorflow as tf

tf.compat.v1.disable_v2_behavior()

if tf.__version__ >= "2":
    import tensorflow.compat.v1 as tf
print(tf.placeholder(tf.float32, [2]).shape[0].value)
