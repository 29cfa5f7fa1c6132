# tolerance: 1e-3
import zlib

import probe
import tensorflow as tf
from arrays import show
from tensorflow.contrib import slim
from tensorflow.contrib.slim.nets import resnet_v2, vgg
from tensorflow.contrib.slim.python.slim.nets import resnet_v1


def digest(items):
    """Large networks are compared by a checksum of their names and shapes."""
    listed = [(name, tensor.shape.as_list()) for name, tensor in items]
    return len(listed), zlib.crc32(str(listed).encode())


for build, block in [
    (resnet_v1.resnet_v1, resnet_v1.resnet_v1_block),
    (resnet_v2.resnet_v2, resnet_v2.resnet_v2_block),
]:
    with tf.Graph().as_default(), slim.arg_scope(resnet_v1.resnet_arg_scope()):
        image = probe.constant("image", [2, 18, 17, 1])
        blocks = [block("a", 1, 2, 2), block("b", 1, 1, 2), block("c", 2, 1, 1)]
        logits, ends = build(image, blocks, 3, is_training=False, output_stride=8)
        print(list(ends), logits.name, ends["predictions"].name, build.default_image_size)
        outputs = [logits, ends["predictions"], tf.losses.get_regularization_loss()]
        probe.show_variables()
        with tf.Session() as session:
            probe.fill(session)
            probe.restore_old_checkpoint(session, f"kept/{build.__name__}")
            show("output", session.run(outputs))
            probe.show_gradients(session, outputs, [image])

for build, defaults in [
    (resnet_v1.resnet_v1_50, resnet_v1.resnet_arg_scope()),
    (resnet_v2.resnet_v2_101, {}),
    (vgg.vgg_a, {}),
    (vgg.vgg_16, vgg.vgg_arg_scope()),
    (vgg.vgg_19, {}),
]:
    with tf.Graph().as_default(), slim.arg_scope(defaults):
        logits, ends = build(tf.zeros([1, 224, 224, 3]), 10, is_training=False)
        variables = [(variable.name, variable) for variable in tf.global_variables()]
        print(build.__name__, logits.name, digest(ends.items()), digest(variables))
        print(len(tf.losses.get_regularization_losses()))
