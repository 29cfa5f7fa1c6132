import tensorflow as tf

tf.enable_v2_behavior()
print(tf.nn.dropout(tf.ones([1]), 1.0).numpy().tolist(), tf.ones([2]).shape[0] + 0.5)
