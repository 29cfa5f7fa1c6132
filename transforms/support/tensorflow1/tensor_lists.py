"""Lists of a graph's tensors, as NumPy took them before 1.20."""

from typing import Any

import numpy as np
import tensorflow as tf


def boxed(items: Any) -> Any:
    """An array of objects for nested lists that hold tensors. Anything else stays as it is."""
    if not isinstance(items, list | tuple) or not any(map(tf.is_tensor, tf.nest.flatten(items))):
        return items
    shape, level = [], [items]
    while all(isinstance(part, list | tuple) for part in level) and len({*map(len, level)}) == 1:
        shape.append(len(level[0]))
        level = [item for part in level for item in part]
    array = np.empty(len(level), object)
    for index, item in enumerate(level):
        array[index] = item
    return array.reshape(shape)
