"""How standalone Keras froze, saved and trained models. `keras_standalone` switches these on."""

import io
from typing import Any

import h5py
from tf_keras.src import backend, callbacks, losses, metrics, optimizers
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


def pickle_as_hdf5() -> None:
    """A model of a graph can be pickled and copied."""

    def reduce(model: Any) -> Any:
        data = io.BytesIO()
        with h5py.File(data, "w") as file:
            model.save(file)
        return _unpickle, (data.getvalue(),)

    training.Model.__reduce__ = reduce
    training.Model.__deepcopy__ = lambda model, _: _unpickle(*reduce(model)[1])


def _unpickle(data: bytes) -> Any:
    with h5py.File(io.BytesIO(data), "r") as file:
        return save.load_model(file)


def always_take_the_learning_phase() -> None:
    """Code asks `uses_learning_phase` whether to feed it, and feeding it never does harm."""
    training.Model.uses_learning_phase = True


def pass_logs_by_position() -> None:
    """A `LambdaCallback`'s function can name its parameters as it likes."""
    for name in "begin", "end":

        @replaces(callbacks.Callback, f"on_train_batch_{name}")
        def forward(_: Any, callback: Any, batch: int, logs: Any = None, end: str = name) -> None:
            getattr(callback, f"on_batch_{end}")(batch, logs)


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


def negate_cosine_metric() -> None:
    """As a metric too, `cosine` is minus the cosine."""

    def cosine_proximity(y_true: Any, y_pred: Any) -> Any:
        return losses.cosine_similarity(y_true, y_pred)

    metrics.cosine = metrics.cosine_proximity = cosine_proximity


def round_for_accuracy() -> None:
    """The accuracy of one unit rounds the output, which differs from a threshold beyond 0 and 1."""

    def binary_accuracy(y_true: Any, y_pred: Any) -> Any:
        return backend.mean(backend.equal(y_true, backend.round(y_pred)), axis=-1)

    @replaces(training_utils_v1, "get_metric_function")
    def get_metric_function(original: Any, *args: Any, **kwargs: Any) -> Any:
        found = original(*args, **kwargs)
        return binary_accuracy if found is metrics.binary_accuracy else found


def take_hinge_labels_as_given() -> None:
    """A label of 0 does not become -1."""

    @replaces(losses, "_maybe_convert_labels")
    def keep(_: Any, labels: Any) -> Any:
        return labels
