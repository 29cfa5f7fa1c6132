"""`tf.contrib.learn.read_batch_features`: batches of parsed `Example` records, through queues."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf


def read_batch_features(
    file_pattern: str | Sequence[str],
    batch_size: int,
    features: Mapping[str, Any],
    reader: Callable[[], Any],
    randomize_input: bool = True,
    num_epochs: int | None = None,
    queue_capacity: int = 10000,
    *,
    reader_num_threads: int = 1,
    name: str | None = None,
) -> Any:
    """Needs the queue runners, and with `num_epochs` the local variables initialised."""
    files = [path for each in tf.nest.flatten(file_pattern) for path in tf.gfile.Glob(each)]
    if not files:
        raise ValueError(f"Found nothing to read at {file_pattern}")
    with tf.name_scope(name, "read_batch_features"):
        names = tf.train.string_input_producer(sorted(files), num_epochs, randomize_input)
        records = [[reader().read(names).value] for _ in range(reader_num_threads)]
        options = {"capacity": queue_capacity, "allow_smaller_final_batch": num_epochs is not None}
        if randomize_input:
            least = min(queue_capacity - 1, max(queue_capacity - 3 * batch_size, batch_size))
            batch = tf.train.shuffle_batch_join(
                records, batch_size, min_after_dequeue=least, **options
            )
        else:
            batch = tf.train.batch_join(records, batch_size, **options)
        return tf.parse_example(batch, features)


def read_batch_record_features(
    file_pattern: str | Sequence[str],
    batch_size: int,
    features: Mapping[str, Any],
    *args: Any,
    **kwargs: Any,
) -> Any:
    reader = tf.TFRecordReader
    return read_batch_features(file_pattern, batch_size, features, reader, *args, **kwargs)
