import tensorflow as tf

device = "/gpu:0" if tf.test.is_built_with_cuda() else "/cpu:0"
with tf.device(device), tf.Session() as session:
    print(session.run(tf.constant(2) * 3))
