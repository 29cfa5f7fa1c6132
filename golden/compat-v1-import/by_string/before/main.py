import importlib

tf = importlib.import_module("tensorflow")
x = tf.placeholder(tf.float32, [])
print(tf.Session().run(x + 1, {x: 3}))
