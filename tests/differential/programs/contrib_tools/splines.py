# tolerance: 1e-3
import probe
import tensorflow as tf

image = tf.contrib.image
known, wanted = probe.constant("known", [2, 5, 2]), probe.constant("wanted", [2, 3, 2])
values, pictures = probe.constant("values", [2, 5, 3]), probe.constant("pictures", [2, 6, 7, 1])
source = probe.constant("source", [2, 3, 2], 1.0, 5.0)
moved = source + probe.constant("moves", [2, 3, 2])
outputs = [image.interpolate_spline(known, values, wanted, order) for order in range(2, 6)]
outputs += [
    image.interpolate_spline(known, values, wanted, 2, regularization_weight=0.1),
    image.sparse_image_warp(pictures, source, moved),
    image.sparse_image_warp(pictures, source, moved, 3, 0.01, num_boundary_points=2),
]
print([output.shape.as_list() for output in tf.nest.flatten(outputs)])
probe.report(outputs, [known, values, wanted, pictures, source])
