import probe
import tensorflow as tf

pixels = tf.cast(probe.constant("pixels", [2, 2, 3], 0, 255), tf.uint8)
boxes = [[0.0, 0.0, 1.0, 1.0], [0.0, 0.1, 1.0, 1.0], [0.0, 2.0, 1.0, 3.0]]
kept = tf.image.non_max_suppression(boxes, [0.5, 0.9, 0.1], 3, 0.5)
probe.report([tf.image.decode_image(tf.image.encode_png(pixels)), kept])
