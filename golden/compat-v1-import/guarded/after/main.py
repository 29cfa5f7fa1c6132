try:
    import tensorflow.compat.v1 as tf
except ImportError:
    tf = None
import either

print(tf.Session().run(either.doubled(tf.placeholder_with_default(2.0, []))))
