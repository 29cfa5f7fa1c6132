import tensorflow as tf

images = tf.placeholder(tf.float32, [4, 8, 8])
sizes = tf.shape(images, out_type=tf.float32)
count = tf.size(images, out_type=tf.int64)
