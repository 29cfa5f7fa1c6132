import tensorflow as tf
from tensorflow.python.eager import context
from tensorflow.python.framework import tensor_shape
from tensorflow.python.ops import gen_nn_ops

image = tf.placeholder_with_default(tf.reshape(tf.range(4.0), [1, 2, 2, 1]), [1, 2, 2, 1])
window = [1, 2, 2, 1]
pooled = tf.nn.max_pool(image, window, window, "VALID")
routed = gen_nn_ops._max_pool_grad(image, pooled, pooled, window, window, "VALID")
print(tf.Session().run(routed).ravel().tolist())
print(context.in_graph_mode(), context.in_eager_mode())
shapes = tensor_shape.scalar(), tensor_shape.vector(3), tensor_shape.matrix(None, 2)
print([shape.as_list() for shape in shapes])
