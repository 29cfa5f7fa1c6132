"""The small helpers of `tf.contrib.eager`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf


def Iterator(dataset: Any) -> Any:
    """An iterator that has `next` and `get_next`, and works in a `for` loop."""
    return iter(dataset)


def num_gpus() -> int:
    return len(tf.config.list_logical_devices("GPU"))


def get_optimizer_variables(optimizer: Any) -> Any:
    return optimizer.variables()


def run(main: Callable[..., Any] | None = None, argv: list[str] | None = None) -> None:
    tf.enable_eager_execution()
    tf.app.run(main, argv)


class Saver:
    """Saves and restores variables by name, without a session."""

    def __init__(self, var_list: Any) -> None:
        self._saver = tf.train.Saver(var_list)

    def save(self, file_prefix: str, global_step: Any = None) -> Any:
        return self._saver.save(None, file_prefix, global_step, write_meta_graph=False)

    def restore(self, file_prefix: str) -> None:
        self._saver.restore(None, file_prefix)
