import tensorflow as tf

depth = 6
kernel = tf.get_variable("kernel", [3, 3, depth / 2, 4])
