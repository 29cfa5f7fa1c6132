import tensorflow.python.platform
import tensorflow.compat.v1 as tensorflow

x = tensorflow.placeholder(tensorflow.float32, [])
print(tensorflow.Session().run(x * 2, {x: 2}))
