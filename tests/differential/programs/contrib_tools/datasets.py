import tensorflow as tf
from arrays import show
from tensorflow.contrib import data

numbers = tf.data.Dataset.range(7)
rows = numbers.map(lambda n: tf.fill([n], n))
pipelines = {
    "drop": numbers.apply(data.batch_and_drop_remainder(3)),
    "padded": rows.apply(data.padded_batch_and_drop_remainder(3, [None])),
    "sloppy": numbers.take(3).apply(data.sloppy_interleave(tf.data.Dataset.range, 1)),
    "window": numbers.apply(data.sliding_window_batch(3, window_shift=2)),
    "pairs": numbers.map(lambda n: (n, {"m": -n})).apply(data.sliding_window_batch(2, 3, None, 2)),
    "fused": numbers.apply(data.map_and_batch(lambda n: n * n, batch_size=4)),
    "grouped": numbers.apply(data.group_by_window(lambda n: n % 2, lambda _, d: d.batch(2), 2)),
    "flat": rows.take(3).apply(data.unbatch()).apply(data.enumerate_dataset(1)),
}
with tf.Session() as session:
    for name, dataset in pipelines.items():
        element = dataset.make_one_shot_iterator().get_next()
        print(name, [part.shape.as_list() for part in tf.nest.flatten(element)])
        try:
            while True:
                show(name, session.run(element))
        except tf.errors.OutOfRangeError:
            pass
