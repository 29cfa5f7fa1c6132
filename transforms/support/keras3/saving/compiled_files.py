"""Loads a model that Keras 2 saved, with its losses, its metrics and its optimizer's state."""

import json
from typing import Any

import h5py
import keras

from ..training.clipped_losses import get as clipped
from ..training.label_shapes import Metric
from ..training.multi_output import compile as compile_as_before
from ..training.old_optimizers import get as optimizer_named
from .checkpoints import load_weights as load_checkpoint
from .model_files import load_model as load_uncompiled
from .saved_models import description, rebuilt

_LONG_NAMES = {"accuracy": "acc", "mae": "mean_absolute_error", "mse": "mean_squared_error"}
_UNUSED = ("name", "jit_compile", "is_legacy_optimizer")


def _objective(saved: Any, home: Any, objects: Any) -> Any:
    if isinstance(saved, list):
        return [_objective(one, home, objects) for one in saved]
    if isinstance(saved, dict) and "class_name" not in saved:
        return {name: _objective(one, home, objects) for name, one in saved.items()}
    if not isinstance(saved, dict):
        own = objects.get(saved)
        return Metric(own) if own and home is keras.metrics else own or saved
    kind, config = saved["class_name"], dict(saved["config"])
    if kind == "MeanMetricWrapper":
        name = config["name"]
        is_short = name in ("acc", "accuracy", "mae", "mse", "mape") and config["fn"] not in objects
        return name if is_short else _objective(config["fn"], home, objects)
    if config.get("reduction") == "auto":
        del config["reduction"]
    config.pop("fn", None)
    return (objects.get(kind) or getattr(home, kind)).from_config(config)


def _optimizer(saved: Any, release: str) -> Any:
    config = {key: value for key, value in saved["config"].items() if key not in _UNUSED}
    kind = optimizer_named(saved["class_name"].removeprefix("Custom>"), release)
    if isinstance(kind, str):
        raise ValueError(f"the optimizer {kind} cannot be restored: load with compile=False")
    if isinstance(rate := config.get("learning_rate"), dict):
        schedule = getattr(keras.optimizers.schedules, rate["class_name"])
        config["learning_rate"] = schedule.from_config(rate["config"])
    if release == "standalone" and "clipnorm" in config:
        config["global_clipnorm"] = config.pop("clipnorm")
    if release == "legacy" and saved["class_name"] == "Nadam":
        config["schedule_decay"] = config.pop("decay")
    return type(kind)(**config, rows=kind.rows)


def _restore(model: Any, values: list[Any], release: str) -> None:
    """Before 2.11 a file had all of one moment, and then all of the next."""
    optimizer, count = model.optimizer, len(model.trainable_variables)
    optimizer.build(model.trainable_variables)
    if values and not values[0].shape:
        optimizer.iterations.assign(values.pop(0))
    state = [one for one in optimizer.variables if one.ndim]
    kinds = list(dict.fromkeys(one.name.rpartition("_")[2] for one in state))
    if release != "2.11":
        state.sort(key=lambda one: kinds.index(one.name.rpartition("_")[2]))
    if len(values) < len(state) or any(not one.shape for one in values) or len(state) % count:
        raise ValueError("the optimizer's state cannot be restored: load with compile=False")
    for variable, value in zip(state, values, strict=False):
        variable.assign(value)


def _compile(model: Any, saved: Any, custom_objects: Any, standalone: str = "") -> str:
    """Says which line of optimizers the file is of. `standalone` is that Keras's version."""
    release = "2.11" if "jit_compile" in saved["optimizer_config"]["config"] else "legacy"
    release = "standalone" if standalone else release
    objects = {**keras.saving.get_custom_objects(), **(custom_objects or {})}
    loss = _objective(saved["loss"], keras.losses, objects)
    options = {
        name: _objective(saved.get(name), keras.metrics, objects) or None
        for name in ("metrics", "weighted_metrics")
    }
    if standalone and options["metrics"]:
        names = _LONG_NAMES if standalone < "2.3" else {}
        if loss == "binary_crossentropy":  # It chose the kind of accuracy.
            name = names.get("accuracy", "accuracy")
            names = {**names, "accuracy": keras.metrics.BinaryAccuracy(name)}
        options["metrics"] = keras.tree.map_structure(lambda m: names.get(m, m), options["metrics"])
    optimizer = _optimizer(saved["optimizer_config"], release)
    loss = clipped(loss) if standalone else loss
    compile_as_before(model, optimizer, loss, loss_weights=saved.get("loss_weights"), **options)
    return release


def load_model(filepath: Any, custom_objects: Any = None, compile: bool = True) -> Any:
    model = load_uncompiled(filepath, custom_objects, compile)
    if model.compiled or not (compile and h5py.is_hdf5(filepath)):
        return model
    with h5py.File(filepath, "r") as file:
        if "training_config" not in file.attrs:
            return model
        saved, version = json.loads(file.attrs["training_config"]), file.attrs["keras_version"]
        group = file.get("optimizer_weights")
        values = [group[name][()] for name in group.attrs["weight_names"]] if group else []
    version = version.decode() if isinstance(version, bytes) else version
    is_standalone = version[:4] in ("2.0.", "2.1.", "2.2.", "2.3.") and not version.endswith("-tf")
    release = _compile(model, saved, custom_objects, version * is_standalone)
    if values:
        _restore(model, values, release)
    return model


def load_saved_model(filepath: Any, custom_objects: Any = None, compile: bool = True) -> Any:
    """For a program that does not train it: its optimizer is not restored."""
    if not (saved := description(filepath)):
        return load_model(filepath, custom_objects, compile)
    model = rebuilt(saved, custom_objects)
    if compile and saved.get("training_config"):
        _compile(model, saved["training_config"], custom_objects)
    load_checkpoint(model, filepath)
    return model
