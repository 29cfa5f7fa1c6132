"""`tf.contrib.distribute.MirroredStrategy`, which could be given a number of GPUs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf


def MirroredStrategy(
    devices: Sequence[str] | None = None,
    num_gpus: int | None = None,
    num_gpus_per_worker: int | None = None,
    cross_device_ops: Any = None,
    *,
    cross_tower_ops: Any = None,
) -> Any:
    count = num_gpus_per_worker if num_gpus is None else num_gpus
    if devices is None and count is not None:
        devices = [f"/device:GPU:{index}" for index in range(count)] or ["/device:CPU:0"]
    return tf.distribute.MirroredStrategy(devices, cross_device_ops or cross_tower_ops)
