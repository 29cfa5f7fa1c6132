import probe
import tensorflow as tf

x = probe.constant("x", [2, 2, 3], 0.0, 1.0)
adjusted = [tf.image.adjust_hue(x, 0.1), tf.image.adjust_saturation(x, 0.5), tf.image.adjust_contrast(x, 2.0)]
converted = [tf.image.rgb_to_hsv(x), tf.image.rgb_to_grayscale(x), tf.image.convert_image_dtype(x, tf.uint8)]
probe.report([adjusted, converted, tf.image.per_image_standardization(x)], gradients=False)
