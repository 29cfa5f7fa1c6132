import tensorflow as tf
from protos import labels_pb2

labels = tf.placeholder(tf.string), labels_pb2.DESCRIPTOR
