import tensorflow as tf
from arrays import show

tf.enable_eager_execution()
weight = tf.Variable([1.0, 2.0])
optimizer = tf.train.AdamOptimizer(0.1)
for _ in range(3):
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(tf.log(weight) ** 2)
    optimizer.apply_gradients([(tape.gradient(loss, weight), weight)])
show("weight", weight.numpy())
print(weight.shape[0].value)
