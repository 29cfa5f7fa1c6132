import tensorflow.compat.v1 as tf

from reader import parse

(images, digits), _ = tf.keras.datasets.mnist.load_data()
mnist = tf.data.Dataset.from_tensor_slices((images, digits))
tf.layers.dense(tf.cast(tf.data.make_one_shot_iterator(mnist.batch(1)).get_next()[0], tf.float32), 10)
tf.layers.conv2d(mnist, 8, 3)
tf.layers.dense(tf.data.TFRecordDataset("train.tfrecord").map(parse), 10)
tf.layers.dense(tf.data.TextLineDataset("train.txt"), 10)
tf.layers.dense(tf.data.Dataset.from_tensor_slices(tf.placeholder(tf.float32, [None, 3])), 10)
tf.layers.dense(tf.cast(tf.data.make_one_shot_iterator(tf.data.Dataset.from_tensor_slices({"image": images, "label": digits}).batch(1)).get_next()['image'], tf.float32), 10)
tf.layers.dense(tf.data.Dataset.from_tensor_slices(({"a": images, "b": images}, digits)), 10)
