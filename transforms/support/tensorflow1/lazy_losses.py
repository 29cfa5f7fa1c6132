"""The regularisation losses of `get_variable`, as the tensors that they were in TensorFlow 1."""

from typing import Any


def as_tensors(losses: list[Any]) -> list[Any]:
    """Each stand-in holds a tensor of the old name; converting it would make one of another."""
    return [getattr(loss, "_master_tensor", loss) for loss in losses]
