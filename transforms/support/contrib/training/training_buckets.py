"""Queue-based batching of examples of like length, from `tf.contrib.training`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf


def bucket(
    tensors: Any,
    which_bucket: Any,
    batch_size: Any,
    num_buckets: int,
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: int | Sequence[int] | None = None,
    *,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: Any = True,
    name: str | None = None,
) -> tuple[tf.Tensor, Any]:
    """A bucket's number, and a batch of the examples sent to it. Needs the queue runners.

    `tensors` is a list or a dict. `batch_size` and `bucket_capacities` are one number, or a list
    with one for each bucket.
    """
    with tf.name_scope(name, "bucket"):
        parts = [tf.convert_to_tensor(part) for part in tf.nest.flatten(tensors)]
        dtypes, shapes = [part.dtype for part in parts], [part.shape for part in parts]
        sizes = _for_each(batch_size, num_buckets)
        capacities = _for_each(bucket_capacities or capacity, num_buckets)
        kind = tf.queue.PaddingFIFOQueue if dynamic_pad else tf.queue.FIFOQueue
        buckets = [kind(room, dtypes, shapes) for room in capacities]
        batches = tf.queue.FIFOQueue(capacity, [tf.int32, *dtypes])

        def enqueue() -> tf.Operation:
            return tf.queue.QueueBase.from_list(which_bucket, buckets).enqueue(parts)

        sort = tf.cond(tf.convert_to_tensor(keep_input), enqueue, tf.no_op)
        _run(buckets, [sort] * num_threads)
        take = kind.dequeue_up_to if allow_smaller_final_batch else kind.dequeue_many
        _run(
            [batches],
            [
                batches.enqueue([index, *tf.nest.flatten(take(queue, sizes[index]))])
                for index, queue in enumerate(buckets)
            ],
        )

        number, *batch = batches.dequeue()
        number.set_shape([])
        fixed = isinstance(batch_size, int) and not allow_smaller_final_batch
        for part, shape in zip(batch, shapes, strict=True):
            part.set_shape(tf.TensorShape([batch_size if fixed else None]).concatenate(shape))
        return number, tf.nest.pack_sequence_as(tensors, batch)


def _for_each(given: Any, num_buckets: int) -> Sequence[Any]:
    values = given if isinstance(given, (list, tuple)) else [given] * num_buckets
    if len(values) != num_buckets:
        raise ValueError(f"{given} needs one entry for each of the {num_buckets} buckets")
    return values


def _run(queues: Sequence[Any], operations: list[Any]) -> None:
    """Keep running `operations`, and close all the `queues` once their input has ended."""
    runner = tf.train.QueueRunner(
        queues[0],
        operations,
        close_op=tf.group([queue.close() for queue in queues]),
        cancel_op=tf.group([queue.close(cancel_pending_enqueues=True) for queue in queues]),
        queue_closed_exception_types=(tf.errors.OutOfRangeError, tf.errors.CancelledError),
    )
    tf.train.add_queue_runner(runner)


def bucket_by_sequence_length(
    input_length: Any,
    tensors: Any,
    batch_size: Any,
    bucket_boundaries: Sequence[int],
    num_threads: int = 1,
    capacity: int = 32,
    bucket_capacities: int | Sequence[int] | None = None,
    *,
    dynamic_pad: bool = False,
    allow_smaller_final_batch: bool = False,
    keep_input: Any = True,
    name: str | None = None,
) -> tuple[tf.Tensor, Any]:
    """The lengths and a batch of examples whose lengths lie between the same two boundaries."""
    passed = tf.cast(input_length, tf.int64) >= tf.constant(bucket_boundaries, tf.int64)
    _, (lengths, batch) = bucket(
        [input_length, tensors],
        tf.count_nonzero(passed, dtype=tf.int32),
        batch_size,
        len(bucket_boundaries) + 1,
        num_threads,
        capacity,
        bucket_capacities,
        dynamic_pad=dynamic_pad,
        allow_smaller_final_batch=allow_smaller_final_batch,
        keep_input=keep_input,
        name=name or "bucket_by_sequence_length",
    )
    return lengths, batch
