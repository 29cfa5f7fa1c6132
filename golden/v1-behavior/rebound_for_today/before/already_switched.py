import tensorflow as tf

if tf.__version__ >= "2":
    tf = tf.compat.v1
    tf.disable_v2_behavior()
print(tf.placeholder(tf.float32, [2]).shape[0].value)
