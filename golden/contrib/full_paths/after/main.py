import tensorflow.compat.v1 as tensorflow
from tf_legacy import contrib_layers

print(contrib_layers.flatten(tensorflow.ones([1, 2, 3])).shape)
