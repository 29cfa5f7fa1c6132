import probe
import tensorflow as tf

steps = probe.constant("steps", [2, 3, 4])
image = probe.constant("image", [2, 4, 3, 6])
half = {"gamma": tf.constant_initializer(0.5)}

outputs = [
    tf.contrib.layers.layer_norm(steps),
    tf.contrib.layers.layer_norm(steps, begin_norm_axis=-1, scale=False, scope="last"),
    tf.contrib.layers.layer_norm(image, begin_params_axis=2, activation_fn=tf.tanh),
    tf.contrib.layers.instance_norm(image, param_initializers=half),
    tf.contrib.layers.instance_norm(image, center=False, epsilon=0.1, data_format="NCHW"),
    tf.contrib.layers.group_norm(image, groups=2),
    tf.contrib.layers.group_norm(image, 2, -3, (-2, -1), mean_close_to_zero=True),
]
print([output.name for output in outputs[:5]], [output.shape.as_list() for output in outputs])
probe.report(outputs, inputs=[steps, image], checkpoint=True)
