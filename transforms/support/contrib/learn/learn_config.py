"""`tf.contrib.learn.RunConfig`, as the `RunConfig` of today's Estimator."""

from __future__ import annotations

from typing import Any

import tensorflow.compat.v1 as tf

from ...estimator import tf_estimator

_DEFAULT_SAVE_SECONDS = 600


class RunConfig(tf_estimator.RunConfig):  # type: ignore[misc]
    def __init__(
        self,
        master: str | None = None,
        num_cores: int = 0,
        log_device_placement: bool = False,
        gpu_memory_fraction: float = 1,
        tf_random_seed: int | None = None,
        save_summary_steps: int | None = 100,
        save_checkpoints_secs: int | None = 0,
        save_checkpoints_steps: int | None = None,
        keep_checkpoint_max: int = 5,
        keep_checkpoint_every_n_hours: float = 10000,
        log_step_count_steps: int | None = 100,
        protocol: str | None = None,
        evaluation_master: str = "",
        model_dir: str | None = None,
        session_config: Any = None,
    ) -> None:
        if save_checkpoints_secs == 0:
            save_checkpoints_secs = None if save_checkpoints_steps else _DEFAULT_SAVE_SECONDS
        self.tf_config = tf.ConfigProto(
            log_device_placement=log_device_placement,
            inter_op_parallelism_threads=num_cores,
            intra_op_parallelism_threads=num_cores,
            gpu_options=tf.GPUOptions(per_process_gpu_memory_fraction=gpu_memory_fraction),
        )
        super().__init__(
            model_dir,
            tf_random_seed,
            save_summary_steps,
            save_checkpoints_steps,
            save_checkpoints_secs,
            session_config or self.tf_config,
            keep_checkpoint_max,
            keep_checkpoint_every_n_hours,
            log_step_count_steps,
            protocol=protocol,
        )
        self._master = master or self.master
        self._evaluation_master = evaluation_master
