import tensorflow as tf

if tf.__version__ >= "2":
    tf.random.set_seed(1)
x = tf.placeholder(tf.float32, [])
print(tf.Session().run(x, {x: 2}))
