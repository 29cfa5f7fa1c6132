import tensorflow as tf

print(tf.test.is_built_with_cuda(), tf.constant(2).numpy())
