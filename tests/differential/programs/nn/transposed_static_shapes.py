import tensorflow as tf

images = tf.placeholder(tf.float32, [None, 2, 2, 4])
weights = tf.ones([3, 3, 8, 4])
side = tf.placeholder(tf.int32, [])
known = tf.zeros([5, 4, 4, 8])
strides = [1, 2, 2, 1]


def enlarged(shape):
    return tf.nn.conv2d_transpose(images, filter=weights, output_shape=shape, strides=strides)


for shape in [
    (5, 4, 4, 8),
    [-1, 4, 4, 8],
    [5, side, side, 8],
    tf.stack([5, side, side, 8]),
    [tf.shape(images)[0], 4, 4, 8],
    known.get_shape(),
    [known.get_shape()[0], 4, 4, 8],
    tf.shape(known),
    tf.placeholder(tf.int32, [4]),
]:
    print(enlarged(shape).shape)
dynamic = [tf.shape(images)[0], images.shape[1] * 2, 4, known.shape[3]]
print(tf.nn.conv2d_transpose(images, weights, dynamic, strides).shape)
print(tf.nn.conv2d_transpose(images, weights, [5, 4, 4, 8], strides, name="output").name)
print(tf.nn.conv_transpose(images, weights, [5, 4, 4, 8], 2).shape)
print(tf.nn.conv1d_transpose(images[:, 0], weights[0], [5, 4, 8], 2).shape)
print(tf.nn.atrous_conv2d_transpose(images, weights, [5, 2, 2, 8], 2, "SAME").shape)
print(tf.nn.conv2d_backprop_input([5, 4, 4, 8], weights, images, strides, "SAME").shape)
