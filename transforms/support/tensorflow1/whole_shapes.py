"""Shapes as TensorFlow 1 took them."""

from typing import Any


def whole(shape: Any) -> Any:
    """The shape, with a size such as 3.0 as 3. Anything else is left for TensorFlow to judge."""
    if isinstance(shape, list | tuple):
        return [whole(size) for size in shape]
    return int(shape) if isinstance(shape, float) and shape.is_integer() else shape
