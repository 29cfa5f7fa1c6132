"""The `TensorBoard` callback of standalone Keras, for code that builds on its insides."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf


class TensorBoard(tf.keras.callbacks.TensorBoard):  # type: ignore[misc]
    """It has `sess` and `_write_logs`, logs `loss` and not `epoch_loss`, and profiles nothing."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options, profile_batch=0)

    def set_model(self, model: Any) -> None:
        self.sess = tf.keras.backend.get_session()
        super().set_model(model)

    def _write_custom_summaries(self, step: int, logs: Mapping[str, Any]) -> None:
        index = step if self.update_freq == "epoch" else self._samples_seen
        self._write_logs({name.partition("_")[2]: value for name, value in logs.items()}, index)

    def _write_logs(self, logs: Mapping[str, Any], index: int) -> None:
        for name, value in logs.items():
            if name not in ("batch", "size"):
                entry = tf.Summary.Value(tag=name, simple_value=np.asarray(value).item())
                self.writer.add_summary(tf.Summary(value=[entry]), index)
        self.writer.flush()
