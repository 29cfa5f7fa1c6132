"""The parts of `tf.contrib.lookup` whose arguments differ from those of today's tables."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import lookup_ops


class HashTable(tf.lookup.StaticHashTable):  # type: ignore[misc]
    def __init__(self, initializer: Any, default_value: Any, *, name: str | None = None) -> None:
        super().__init__(initializer, default_value, name)

    @property
    def init(self) -> tf.Operation:
        return self.initializer


def string_to_index(
    tensor: Any, mapping: Any, default_value: int = -1, name: str | None = None
) -> tf.Tensor:
    table = lookup_ops.index_table_from_tensor(mapping, default_value=default_value, name=name)
    return table.lookup(tensor)


def index_to_string(
    tensor: Any, mapping: Any, default_value: str = "UNK", name: str | None = None
) -> tf.Tensor:
    return lookup_ops.index_to_string_table_from_tensor(mapping, default_value, name).lookup(tensor)
