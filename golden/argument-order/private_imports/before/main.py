import tensorflow as tf
from tensorflow.python.ops.array_ops import *
from tensorflow.python.ops.nn_ops import softmax_cross_entropy_with_logits as entropy

a = tf.placeholder_with_default([[0.0]], [1, 1])
print("%.4f" % tf.Session().run(entropy(concat(1, [a, a]), [[0.0, 1.0]]))[0])
