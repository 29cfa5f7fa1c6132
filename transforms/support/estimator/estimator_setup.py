"""Lets tensorflow-estimator 2.15, its last release, import on a newer TensorFlow.

Import this before `tensorflow_estimator`. It puts the package back into TensorFlow's export
tables, and stands in for four private modules that are gone. Those served TPUs and strategies
over several workers, so using them is an error. It also lets `pandas_input_fn` read pandas 3.
"""

from __future__ import annotations

import importlib
import importlib.util
import sys
from types import ModuleType
from typing import Any, NoReturn

from tensorflow.python.util import tf_export


def _stand_in(name: str, feature: str, **members: Any) -> None:
    """Provide module `name`, whose classes and functions can be imported but not called."""
    if name in sys.modules or importlib.util.find_spec(name):
        return

    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError(f"Estimator can no longer do this: {feature} needed {name}.")

    def missing(member: str) -> type:
        if member.startswith("_"):
            raise AttributeError(member)
        return type(member, (), {"__init__": refuse})

    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __getattr__=missing)


def _init_run_config(config: Any, tf_config: dict[str, Any]) -> None:
    """Set up a `RunConfig` that has a distribution strategy, which works on one machine."""
    if tf_config.get("cluster") or config._experimental_distribute:
        raise NotImplementedError(
            "Estimator can no longer run a distribution strategy over several workers. "
            "Use train_distribute without a cluster, or a cluster without train_distribute."
        )
    config._init_distributed_setting_from_environment_var(tf_config)


def load(module: str) -> ModuleType:
    return importlib.import_module(f"tensorflow_estimator.python.estimator.{module}")


if not importlib.util.find_spec("tensorflow_estimator"):
    raise ModuleNotFoundError(
        "Estimator has left TensorFlow. Run: pip install tensorflow-estimator==2.15.0",
        name="tensorflow_estimator",
    )

tf_export.ESTIMATOR_API_NAME = "estimator"
for _table, _suffix in ((tf_export.API_ATTRS, ""), (tf_export.API_ATTRS_V1, "_v1")):
    _table["estimator"] = tf_export._Attributes(
        f"_estimator_api_names{_suffix}", f"_estimator_api_constants{_suffix}"
    )

_stand_in(
    "tensorflow.python.distribute.estimator_training",
    "training with a strategy over several workers",
    init_run_config=_init_run_config,
    should_run_distribute_coordinator=lambda config: False,
)
_stand_in("tensorflow.python.tpu.session_support", "running on a TPU")
_stand_in("tensorflow.python.tpu.tpu_embedding", "a TPU embedding")
_stand_in("tensorflow.python.tpu.tpu_embedding_gradient", "a TPU embedding")

_feeding: Any = load("inputs.queues.feeding_functions")
_enqueue_data = _feeding._enqueue_data


def _enqueue_with_plain_strings(data: Any, *args: Any, **kwargs: Any) -> Any:
    """For `pandas_input_fn`: pandas 3 gives text a type that TensorFlow does not know."""
    if hasattr(data, "columns"):
        data = data.astype(
            {name: object for name, dtype in data.dtypes.items() if dtype.kind == "O"}
        )
    return _enqueue_data(data, *args, **kwargs)


_feeding._enqueue_data = _enqueue_with_plain_strings
