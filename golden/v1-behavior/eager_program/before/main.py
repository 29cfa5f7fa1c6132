import tensorflow as tf
from stages import widened

tf.enable_eager_execution()
x = widened(tf.ones([2, 3]))
print(x.numpy().tolist(), x.shape[0].value, tf.log(1.0).numpy())
