import tensorflow as tf

from reader import parse

(images, digits), _ = tf.keras.datasets.mnist.load_data()
mnist = tf.data.Dataset.from_tensor_slices((images, digits))
tf.layers.dense(mnist, 10)
tf.layers.conv2d(mnist, 8, 3)
tf.layers.dense(tf.data.TFRecordDataset("train.tfrecord").map(parse), 10)
tf.layers.dense(tf.data.TextLineDataset("train.txt"), 10)
tf.layers.dense(tf.data.Dataset.from_tensor_slices(tf.placeholder(tf.float32, [None, 3])), 10)
tf.layers.dense(tf.data.Dataset.from_tensor_slices({"image": images, "label": digits}), 10)
tf.layers.dense(tf.data.Dataset.from_tensor_slices(({"a": images, "b": images}, digits)), 10)
