import tensorflow.compat.v1 as tf
from stages import widened

tf.disable_v2_behavior()
tf.enable_eager_execution()
x = widened(tf.ones([2, 3]))
print(x.numpy().tolist(), x.shape[0].value, tf.log(1.0).numpy())
