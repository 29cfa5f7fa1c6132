import numpy as np
import tensorflow as tf
from arrays import show
from tensorflow.contrib import slim
from tensorflow.contrib.slim.python.slim.data import tfexample_decoder as decoders

SIDES = ["ymin", "xmin", "ymax", "xmax"]
pixels = np.arange(12, dtype=np.uint8).reshape(2, 2, 3)

with tf.Session() as session, tf.python_io.TFRecordWriter("train-0.records") as writer:
    png = session.run(tf.image.encode_png(pixels))
    for number, (data, kind) in enumerate([(png, b"png"), (pixels[::-1].tobytes(), b"raw")]):
        example = tf.train.Example()
        feature = example.features.feature
        feature["image/encoded"].bytes_list.value.append(data)
        feature["image/format"].bytes_list.value.append(kind)
        feature["size"].int64_list.value.extend([2, 1])
        feature["labels"].int64_list.value.extend([number, 7])
        for index, side in enumerate(SIDES):
            feature["box/" + side].float_list.value.extend([index, number + 0.5])
        writer.write(example.SerializeToString())

features = {"box/" + side: tf.VarLenFeature(tf.float32) for side in SIDES}
features.update({key: tf.VarLenFeature(tf.int64) for key in ("size", "labels", "absent")})
features.update(
    {"image/" + key: tf.FixedLenFeature((), tf.string) for key in ("encoded", "format")}
)
handlers = {
    "image": decoders.Image(shape=[2, 2, 3]),
    "boxes": decoders.BoundingBox(SIDES, "box/"),
    "column": decoders.Tensor("labels", shape_keys="size"),
    "backup": decoders.BackupHandler(decoders.Tensor("absent"), decoders.Tensor("labels")),
    "spread": decoders.SparseTensor("labels", "box/xmin", shape=[8], densify=True),
    "sum": decoders.ItemHandlerCallback(
        "labels", lambda parsed: tf.reduce_sum(parsed["labels"].values)
    ),
}
decoder = slim.tfexample_decoder.TFExampleDecoder(features, handlers)
dataset = slim.dataset.Dataset("train-*.records", tf.TFRecordReader, decoder, 2, {}, num_classes=8)
provider = slim.dataset_data_provider.DatasetDataProvider(dataset, shuffle=False)
print(sorted(provider.list_items()), provider.num_samples(), dataset.num_classes)
items = dict(zip(handlers, provider.get(list(handlers))))
items["column"].set_shape([2, 1])
items["boxes"].set_shape([None, 4])
items["backup"].set_shape([None])
queue = slim.prefetch_queue.prefetch_queue(items, dynamic_pad=True)
batch = queue.dequeue()
_, record = slim.parallel_reader.single_pass_read(["train-0.records"], tf.TFRecordReader)
[first_sum] = decoder.decode(record, ["sum"])
with tf.Session() as session:
    session.run(tf.local_variables_initializer())
    with slim.queues.QueueRunners(session):
        show("items", [session.run(batch) for _ in range(3)])
        show("single pass", session.run(first_sum))
