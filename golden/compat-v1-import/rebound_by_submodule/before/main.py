import tensorflow.python.platform

x = tensorflow.placeholder(tensorflow.float32, [])
print(tensorflow.Session().run(x * 2, {x: 2}))
