import tensorflow as tf

if not tf.__version__.startswith("1."):
    import tensorflow.compat.v1 as tf

    tf.disable_v2_behavior()
x = tf.placeholder(tf.float32)
