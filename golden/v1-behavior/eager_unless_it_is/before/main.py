import tensorflow as tf

if not tf.executing_eagerly():
    tf.enable_eager_execution()
x = tf.Variable(1.0)
with tf.GradientTape() as tape:
    y = tf.nn.dropout(x * x, 1.0)
print(tape.gradient(y, x).numpy())
