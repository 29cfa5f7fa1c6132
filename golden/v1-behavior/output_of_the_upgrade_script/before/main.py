import tensorflow as tf

x = tf.compat.v1.placeholder(tf.float32, [None, 2])
y = tf.compat.v1.layers.dense(x, 1, kernel_initializer=tf.compat.v1.ones_initializer())
loss = tf.reduce_mean(input_tensor=tf.nn.dropout(y, 1 - (1.0)))
with tf.compat.v1.Session() as session:
    session.run(tf.compat.v1.global_variables_initializer())
    print(session.run(loss, {x: [[1, 2]]}), x.shape[1].value)
