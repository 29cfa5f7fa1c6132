import tensorflow as tf

weight = tf.get_variable("weight", initializer=1.0)
loss = tf.square(weight - 3.0)
step = tf.train.GradientDescentOptimizer(0.25).minimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(2):
        print(session.run([loss, step])[0])
