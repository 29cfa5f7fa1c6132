import tensorflow as tf

print "halving"
kernel = tf.get_variable("kernel", [6 / 2])
