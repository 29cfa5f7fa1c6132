import probe
import tensorflow as tf

x = probe.constant("x", [4, 6, 1])
boxes = tf.image.crop_and_resize(x[None], [[0.1, 0.2, 0.8, 0.9]], box_ind=[0], crop_size=[2, 2])
crops = [tf.image.resize_image_with_crop_or_pad(x, 5, 3), tf.image.central_crop(x, 0.5)]
probe.report([boxes, crops, tf.image.pad_to_bounding_box(x, 1, 0, 5, 7)], [x])
