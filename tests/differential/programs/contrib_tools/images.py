import probe
import tensorflow as tf

image = tf.contrib.image
batch = probe.constant("batch", [2, 5, 6, 2])
flow = probe.constant("flow", [2, 5, 6, 2], -3.0, 3.0)
points = probe.constant("points", [2, 7, 3, 2], -2.0, 7.0)
turn = image.angles_to_projective_transforms([0.3, -1.0], 5.0, 6.0)
move = image.translations_to_projective_transforms([[1.0, 0.5], [-2.0, 0.0]])
outputs = [
    image.rotate(batch, [0.4, 2.0]),
    image.rotate(batch[0], 0.7, "BILINEAR"),
    image.translate(batch[0, :, :, 0], [1, -2]),
    image.transform(batch, image.compose_transforms(turn, move), interpolation="BILINEAR"),
    image.transform(batch, [1, 0.1, 0, 0, 1, 0, 0.02, 0], output_shape=[3, 4]),
    image.dense_image_warp(batch, flow),
    tf.contrib.resampler.resampler(batch, points),
    image.rotate(tf.cast(batch * 100 + 100, tf.uint8), 1.0),
]
print([output.shape.as_list() for output in outputs])
probe.report(outputs, [batch, flow, points])
