import tensorflow.compat.v1 as tf
from tensorflow.python.ops.array_ops import *
from tensorflow.compat.v1.nn import softmax_cross_entropy_with_logits as entropy

a = tf.placeholder_with_default([[0.0]], [1, 1])
print("%.4f" % tf.Session().run(entropy(logits=tf.concat(axis=1, values=[a, a]), labels=[[0.0, 1.0]]))[0])
