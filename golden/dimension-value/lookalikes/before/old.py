import tensorflow as tf

print(tf.placeholder(tf.float32, [2]).shape[0].value)
