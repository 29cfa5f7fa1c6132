import tensorflow.compat.v1 as tf
from tensorflow.python.ops import gen_nn_ops
from tf_legacy import internals

image = tf.placeholder_with_default(tf.reshape(tf.range(4.0), [1, 2, 2, 1]), [1, 2, 2, 1])
window = [1, 2, 2, 1]
pooled = tf.nn.max_pool(image, window, window, "VALID")
routed = gen_nn_ops.max_pool_grad(image, pooled, pooled, window, window, "VALID")
print(tf.Session().run(routed).ravel().tolist())
print(internals.in_graph_mode(), tf.executing_eagerly())
shapes = internals.scalar_shape(), internals.vector_shape(3), internals.matrix_shape(None, 2)
print([shape.as_list() for shape in shapes])
