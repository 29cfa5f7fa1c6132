"""Queues that read records and prefetch batches in threads of their own."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf


@contextlib.contextmanager
def QueueRunners(session: tf.Session) -> Iterator[tf.train.Coordinator]:
    """Keeps the graph's queues filled for the length of a `with` block."""
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(session, coordinator)
    try:
        yield coordinator
    finally:
        coordinator.request_stop()
        coordinator.join(threads, ignore_live_threads=True)


def _summarize_filling(queue: tf.QueueBase, capacity: int) -> None:
    tf.summary.scalar(f"fraction_of_{capacity}_full", tf.cast(queue.size(), tf.float32) / capacity)


def prefetch_queue(
    tensors: Sequence[tf.Tensor] | Mapping[str, tf.Tensor],
    capacity: int = 8,
    num_threads: int = 1,
    dynamic_pad: bool = False,
    shared_name: str | None = None,
    name: str | None = None,
) -> tf.QueueBase:
    """A queue whose `dequeue()` gives values of `tensors` that were computed ahead."""
    names = sorted(tensors) if isinstance(tensors, Mapping) else None
    members = tf.nest.flatten(tensors)
    with tf.name_scope(name, "prefetch_queue", members):
        queue = (tf.PaddingFIFOQueue if dynamic_pad else tf.FIFOQueue)(
            capacity,
            [member.dtype for member in members],
            [member.shape for member in members],
            names=names,
            shared_name=shared_name,
        )
        enqueues = [queue.enqueue(tensors)] * num_threads
        tf.train.add_queue_runner(tf.train.QueueRunner(queue, enqueues))
        _summarize_filling(queue, capacity)
        return queue


def get_data_files(data_sources: str | Sequence[str]) -> list[str]:
    """The files that a path, a pattern or a list of them names."""
    files = [
        path
        for source in tf.nest.flatten(data_sources)
        for path in (tf.gfile.Glob(source) if set(source) & set("*?[") else [source])
    ]
    if not files:
        raise ValueError(f"Found nothing to read at {data_sources}")
    return files


class ParallelReader:
    """Several readers that put their records into one queue."""

    def __init__(
        self,
        reader_class: Callable[..., tf.ReaderBase],
        common_queue: tf.QueueBase,
        num_readers: int = 4,
        reader_kwargs: Mapping[str, Any] | None = None,
    ) -> None:
        self.common_queue = common_queue
        self.num_readers = num_readers
        self._readers = [reader_class(**(reader_kwargs or {})) for _ in range(num_readers)]

    def _read_from(self, paths: tf.QueueBase) -> tf.QueueBase:
        enqueues = [self.common_queue.enqueue(reader.read(paths)) for reader in self._readers]
        tf.train.add_queue_runner(tf.train.QueueRunner(self.common_queue, enqueues))
        return self.common_queue

    def read(self, queue: tf.QueueBase, name: str | None = None) -> Any:
        """The key and the value of the next record in the files that `queue` names."""
        return self._read_from(queue).dequeue(name)

    def read_up_to(self, queue: tf.QueueBase, num_records: Any, name: str | None = None) -> Any:
        return self._read_from(queue).dequeue_up_to(num_records, name)

    def num_records_produced(self, name: str | None = None) -> tf.Tensor:
        return tf.add_n([reader.num_records_produced() for reader in self._readers], name)

    def num_work_units_completed(self, name: str | None = None) -> tf.Tensor:
        return tf.add_n([reader.num_work_units_completed() for reader in self._readers], name)


def parallel_read(
    data_sources: str | Sequence[str],
    reader_class: Callable[..., tf.ReaderBase],
    num_epochs: int | None = None,
    num_readers: int = 4,
    reader_kwargs: Mapping[str, Any] | None = None,
    shuffle: bool = True,
    dtypes: Sequence[tf.DType] | None = None,
    capacity: int = 256,
    min_after_dequeue: int = 128,
    seed: int | None = None,
    scope: str | None = None,
) -> Any:
    """The key and the value of the next record that any of the readers has read."""
    files = get_data_files(data_sources)
    dtypes = dtypes or [tf.string, tf.string]
    with tf.name_scope(scope, "parallel_read"):
        paths = tf.train.string_input_producer(files, num_epochs, shuffle, seed, name="filenames")
        if shuffle:
            records = tf.RandomShuffleQueue(capacity, min_after_dequeue, dtypes, seed=seed)
        else:
            records = tf.FIFOQueue(capacity, dtypes)
        _summarize_filling(records, capacity)
        return ParallelReader(reader_class, records, num_readers, reader_kwargs).read(paths)


def single_pass_read(
    data_sources: str | Sequence[str],
    reader_class: Callable[..., tf.ReaderBase],
    reader_kwargs: Mapping[str, Any] | None = None,
    scope: str | None = None,
) -> Any:
    """The key and the value of the next record, in one pass in order."""
    with tf.name_scope(scope, "single_pass_read"):
        files = get_data_files(data_sources)
        paths = tf.train.string_input_producer(files, 1, False, capacity=1, name="filenames")
        return reader_class(**(reader_kwargs or {})).read(paths)
