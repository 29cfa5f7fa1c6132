import probe
import tensorflow as tf

x = probe.constant("x", [12, 12, 1], 0.0, 1.0)
turned = [tf.image.flip_left_right(x), tf.image.rot90(x), tf.image.transpose_image(x)]
quality = [tf.image.psnr(x, turned[0], 1.0), tf.image.ssim(x, x * 0.5, 1.0), tf.image.total_variation(x)]
probe.report([turned, quality], [x])
