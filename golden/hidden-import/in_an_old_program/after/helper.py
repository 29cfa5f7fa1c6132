def import_tf():
    import tensorflow as tf

    tf.logging.set_verbosity(tf.logging.ERROR)
    return tf
