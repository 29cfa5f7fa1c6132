"""A description of a data set, and a provider of its items by name."""

from __future__ import annotations

import abc
from collections.abc import Mapping, Sequence
from typing import Any

import tensorflow.compat.v1 as tf

from .slim_queues import parallel_read


class DataDecoder(abc.ABC):
    """Turns a record into named items."""

    @abc.abstractmethod
    def decode(self, data: tf.Tensor, items: Sequence[str]) -> list[tf.Tensor]:
        """One tensor for each of `items`."""

    @abc.abstractmethod
    def list_items(self) -> list[str]:
        """The names that `decode` takes."""


class Dataset:
    """Where the records are and how to read them. Other keywords become attributes."""

    def __init__(
        self,
        data_sources: str | Sequence[str],
        reader: Any,
        decoder: DataDecoder,
        num_samples: int,
        items_to_descriptions: Mapping[str, str],
        **kwargs: Any,
    ) -> None:
        self.data_sources = data_sources
        self.reader = reader
        self.decoder = decoder
        self.num_samples = num_samples
        self.items_to_descriptions = items_to_descriptions
        vars(self).update(kwargs)


class DataProvider:
    def __init__(self, items_to_tensors: Mapping[str, tf.Tensor], num_samples: int) -> None:
        self._items_to_tensors = items_to_tensors
        self._num_samples = num_samples

    def get(self, items: Sequence[str]) -> list[tf.Tensor]:
        if unknown := [item for item in items if item not in self._items_to_tensors]:
            raise ValueError(f"Items {unknown} are not among {self.list_items()}")
        return [self._items_to_tensors[item] for item in items]

    def list_items(self) -> list[str]:
        return list(self._items_to_tensors)

    def num_samples(self) -> int:
        return self._num_samples


class DatasetDataProvider(DataProvider):
    """Gives the items of one record of a `Dataset` at a time."""

    def __init__(
        self,
        dataset: Dataset,
        num_readers: int = 1,
        reader_kwargs: Mapping[str, Any] | None = None,
        shuffle: bool = True,
        num_epochs: int | None = None,
        common_queue_capacity: int = 256,
        common_queue_min: int = 128,
        record_key: str = "record_key",
        seed: int | None = None,
        scope: str | None = None,
    ) -> None:
        items = dataset.decoder.list_items()
        if record_key in items:
            raise ValueError(f"record_key {record_key!r} is also an item of the data set")
        key, record = parallel_read(
            *(
                dataset.data_sources,
                dataset.reader,
                num_epochs,
                num_readers,
                reader_kwargs,
                shuffle,
            ),
            capacity=common_queue_capacity,
            min_after_dequeue=common_queue_min,
            seed=seed,
            scope=scope,
        )
        tensors = dict(zip(items, dataset.decoder.decode(record, items), strict=False))
        super().__init__({**tensors, record_key: key}, dataset.num_samples)
