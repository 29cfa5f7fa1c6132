import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()

numbers = tf.train.range_input_producer(3, shuffle=False).dequeue()
doubled = tf.multiply(numbers, 2, name="doubled")

with tf.Session() as sess:
    tf.train.start_queue_runners()
    print(sess.run("doubled:0"))
