import tensorflow.contrib.layers

print(tensorflow.contrib.layers.flatten(tensorflow.ones([1, 2, 3])).shape)
