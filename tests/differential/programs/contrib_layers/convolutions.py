import probe
import tensorflow as tf

slim = tf.contrib.slim
line = probe.constant("line", [2, 7, 3])
image = probe.constant("image", [2, 7, 6, 3])
volume = probe.constant("volume", [1, 4, 4, 3, 2])
any_size = tf.placeholder_with_default(image, [None, None, 6, 3])

outputs = [
    slim.conv1d(line, 2, 3, stride=2),
    slim.conv2d(image, 2, [3, 2], padding="valid", activation_fn=None),
    slim.conv2d(image, 2.0, 3, rate=2, biases_initializer=None),
    slim.conv3d(volume, 2, 2, scope="volume"),
    slim.convolution(line, 2, 2, rate=3),
    slim.conv2d_transpose(any_size, 2, 3, stride=2),
    slim.conv2d_transpose(image, 2, [3, 1], stride=2, padding="VALID"),
    slim.conv3d_transpose(volume, 1, 2, stride=2, biases_initializer=None),
    slim.separable_conv2d(image, 4, 3, depth_multiplier=2, stride=2),
    slim.separable_conv2d(image, None, 3, 2, rate=2, normalizer_fn=slim.layer_norm),
    slim.conv2d_in_plane(image, [1, 2], padding="VALID"),
    slim.max_pool2d(image, 3),
    slim.avg_pool2d(image, [2, 3], stride=1, padding="SAME"),
    slim.max_pool3d(volume, 2),
    slim.avg_pool3d(volume, 2, [1, 2, 1]),
    slim.pool(line, 2, "AVG"),
]
for output in outputs:
    print(output.name, output.shape.as_list())
probe.report(outputs, inputs=[line, image, volume], checkpoint=True)
