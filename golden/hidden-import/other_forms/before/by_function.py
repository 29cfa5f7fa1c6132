def load():
    import tensorflow

    return tensorflow


tf = load()
x = tf.placeholder(tf.float32)
