import tensorflow as tf

tf.random.set_seed(1)
tf.image.adjust_jpeg_quality(tf.zeros([2, 2, 3]), 75, "INTEGER_FAST")
