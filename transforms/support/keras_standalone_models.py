"""How standalone Keras froze, saved and trained models. `keras_standalone` switches these on."""

from typing import Any

from tf_keras.src import optimizers
from tf_keras.src.engine import base_layer_v1, training, training_arrays_v1, training_utils_v1
from tf_keras.src.saving.legacy import save

from . import keras_optimizers
from .keras_patching import replaces


def freeze_models_without_their_layers() -> None:
    """`model.trainable = ...` leaves the flags of the model's layers as they are."""

    def set_trainable(model: Any, trainable: bool) -> None:
        model._trainable = trainable

    def updates(model: Any) -> list[Any]:
        parts = (part for part in model._flatten_layers() if isinstance(part, training.Model))
        frozen = (part for part in parts if not part.trainable and not part.stateful)
        skipped = {id(update) for part in frozen for update in all_updates(part)}
        return [update for update in all_updates(model) if id(update) not in skipped]

    all_updates = base_layer_v1.Layer.updates.fget
    training.Model.trainable = property(lambda model: model._trainable, set_trainable)
    training.Model.updates = property(updates)


def save_as_hdf5() -> None:
    """Models and weights are HDF5 files, whatever their names end in."""

    @replaces(training.Model, "save")
    def save_model(
        _: Any,
        model: Any,
        filepath: Any,
        overwrite: bool = True,
        include_optimizer: bool = True,
        **options: Any,
    ) -> None:
        save.save_model(model, filepath, overwrite, include_optimizer, "h5")

    @replaces(training.Model, "save_weights")
    def save_weights(
        _: Any, model: Any, filepath: Any, overwrite: bool = True, **options: Any
    ) -> None:
        save.save_weights(model, filepath, overwrite, "h5")

    @replaces(training.Model, "load_weights")
    def load_weights(
        _: Any,
        model: Any,
        filepath: Any,
        by_name: bool = False,
        skip_mismatch: bool = False,
        **options: Any,
    ) -> Any:
        return save.load_weights(model, filepath, by_name, skip_mismatch and by_name)


def find_standalone_optimizers() -> None:
    """An optimizer that is given by name, or read from a file, is one of `keras_optimizers`."""

    @replaces(optimizers, "deserialize")
    def deserialize(_: Any, config: Any, custom_objects: Any = None, **options: Any) -> Any:
        return keras_optimizers.deserialize(config, custom_objects)


def show_validation_data_to_callbacks() -> None:
    """A callback's `validation_data` lists the inputs, the targets and their weights."""

    @replaces(training_arrays_v1, "fit_loop")
    def fit(original: Any, model: Any, **options: Any) -> Any:
        parts = [options[name] for name in ("val_inputs", "val_targets", "val_sample_weights")]
        for callback in options["callbacks"] or ():
            callback.validation_data = [array for part in parts for array in part or ()]
        return original(model, **options)


def name_metrics_as_given() -> None:
    """`metrics=["accuracy"]` is logged as `accuracy`, and not as `acc`."""

    @replaces(training_utils_v1, "get_metric_name")
    def get_metric_name(original: Any, metric: Any, weighted: bool = False) -> Any:
        return metric if isinstance(metric, str) else original(metric, weighted)
