import importlib

tf = importlib.import_module("tensorflow")
x = tf.placeholder(tf.float32)
