"""`tf.contrib.tfprof.model_analyzer`, on top of `tf.profiler`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import tensorflow.compat.v1 as tf

_Options = tf.profiler.ProfileOptionBuilder

FLOAT_OPS_OPTIONS = _Options.float_operation()
PRINT_ALL_TIMING_MEMORY = {**_Options.time_and_memory(), "order_by": "name"}
TRAINABLE_VARS_PARAMS_STAT_OPTIONS = _Options.trainable_variables_parameter()


def print_model_analysis(
    graph: tf.Graph,
    run_meta: Any = None,
    op_log: Any = None,
    tfprof_cmd: str = "scope",
    tfprof_options: Mapping[str, Any] = TRAINABLE_VARS_PARAMS_STAT_OPTIONS,
) -> Any:
    return tf.profiler.profile(graph, run_meta, op_log, tfprof_cmd, tfprof_options)
