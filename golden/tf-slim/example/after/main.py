import tensorflow.compat.v1 as tf
from tf_legacy import slim
from blocks import block

tf.disable_v2_behavior()
with slim.arg_scope([slim.conv2d], normalizer_fn=slim.batch_norm):
    block(tf.ones([1, 4, 4, 1]))
print([variable.op.name for variable in tf.trainable_variables()])
