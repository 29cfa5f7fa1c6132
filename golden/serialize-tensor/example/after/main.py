import tensorflow as tf

weights = tf.ones([2, 3]) * 0.5
payload = tf.make_tensor_proto(weights).SerializeToString()
print(tf.io.parse_tensor(payload, tf.float32).numpy().sum())
