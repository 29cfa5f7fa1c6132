"""Feeds a model from a generator or a Sequence as Keras 2 did."""

import itertools
import math
import random
from collections.abc import Iterator
from typing import Any

import keras
import numpy as np


def _as_text(given: Any) -> Any:
    """In a dict, Keras 3 takes text only as a tensor."""
    is_text = isinstance(given, np.ndarray) and isinstance(given.flat[0], str)
    return keras.ops.convert_to_tensor(given, "string") if is_text else given


def arrays(given: Any) -> Any:
    """Keras 2 took a list of numbers or strings, or of such lists, for an array."""
    if isinstance(given, dict):
        return {name: _as_text(arrays(one)) for name, one in given.items()}
    first = given
    while isinstance(first, list) and first:
        first = first[0]
    if isinstance(given, list) and isinstance(first, int | float | np.number):
        return np.asarray(given)
    if isinstance(first, str) or (isinstance(given, np.ndarray) and given.dtype.kind == "U"):
        return np.asarray(given, object)
    return given


def samples(given: Any) -> Any:
    """`adapt` no longer takes a table or a list."""
    return np.asarray(given) if isinstance(given, list) or hasattr(given, "iloc") else given


def numbers(given: Any) -> Any:
    """TensorFlow 1 took the numbers in an array of objects, as a table with text gives."""
    is_one = hasattr(given, "astype")
    return given.astype("float32") if is_one and np.asarray(given).dtype == object else given


def arrays_by_input(given: Any) -> Any:
    """On TensorFlow 1, a list of lists held the data of each input, and not samples."""
    if not (isinstance(given, list) and isinstance(given[0], list)):
        return arrays(given)
    return [np.asarray(each) for each in given] if len(given) > 1 else np.asarray(given[0])


def column(flat: Any) -> Any:
    """Keras 2 took flat data for one number a sample, whatever the model."""
    return np.expand_dims(flat, 1) if np.ndim(flat) == 1 else flat


def _as_tuples(batch: Any) -> Any:
    """Keras 3 takes no lists in a batch."""
    parts = batch if isinstance(batch, list | tuple) else (batch,)
    return tuple(keras.tree.lists_to_tuples(arrays(part)) for part in parts if part is not None)


class _Batches(keras.utils.PyDataset):  # type: ignore[misc]
    def __init__(self, source: Any, steps: int, shuffle: bool, goes_on: bool) -> None:
        super().__init__()
        self.source, self.steps, self.shuffle, self.goes_on = source, steps, shuffle, goes_on
        self.is_sequence = isinstance(source, keras.utils.PyDataset)
        self.stream, self.ahead = self.endless(), list[Any]()
        self.served: int | None = None  # None while Keras only looks at the first batches

    def endless(self) -> Iterator[Any]:
        if not self.is_sequence:
            yield from self.source
            raise ValueError("the generator ran out of batches")
        while True:
            order = list(range(len(self.source)))
            if self.shuffle:
                random.shuffle(order)
            yield from map(self.source.__getitem__, order)
            self.source.on_epoch_end()

    def __len__(self) -> int:
        return self.steps

    def __getitem__(self, index: int) -> Any:
        if self.served is not None:
            self.served += 1
            return self.ahead.pop(0) if self.ahead else self.take()
        while len(self.ahead) <= index:
            self.ahead.append(self.take())
        return self.ahead[index]

    def take(self) -> Any:
        # A generator may fill the same array again.
        return keras.tree.map_structure(np.array, _as_tuples(next(self.stream)))

    def on_epoch_begin(self) -> None:
        self.served = 0

    def on_epoch_end(self) -> None:
        has_run, self.served = bool(self.served), None
        if has_run and self.is_sequence and not self.goes_on:
            self.source.on_epoch_end()
            self.stream, self.ahead = self.endless(), []


def batches(source: Any, steps: Any = None, shuffle: bool = False, goes_on: bool = False) -> Any:
    """`steps` batches an epoch. Keras 3 would repeat the first batches of a generator in each
    validation, cut short the epoch in which a Sequence ends, and call `on_epoch_end` too often.

    A Sequence starts again with each epoch, unless it `goes_on`, as on TensorFlow 1.
    """
    if isinstance(source, keras.utils.PyDataset):
        return _Batches(source, math.ceil(steps or len(source)), shuffle, goes_on)
    if not isinstance(source, Iterator):
        return source
    if not steps:
        return (_as_tuples(batch) for batch in source)
    return _Batches(source, math.ceil(steps), False, True)


class _Rows(_Batches):
    def __init__(self, source: Any, size: int, steps: int, shuffle: bool) -> None:
        super().__init__(source, steps, shuffle, True)
        self.size, self.rows = size, len(keras.tree.flatten(source)[0])

    def endless(self) -> Iterator[Any]:
        while True:
            order = random.sample(range(self.rows), self.rows) if self.shuffle else range(self.rows)
            for start in range(0, self.rows, self.size):
                yield _rows_of(self.source, order[start : start + self.size])


def _rows_of(data: Any, rows: Any) -> Any:
    return keras.tree.map_structure(lambda one: one[rows], data)


def fit_arrays(model: Any, x: Any, y: Any, steps_per_epoch: Any, **options: Any) -> Any:
    """Each epoch goes on where the last one ended, until `epochs` passes over the data are used
    up. Keras 3 would cut short the epoch in which a pass ends.
    """
    if y is None or steps_per_epoch is None:
        return model.fit(x, y, steps_per_epoch=steps_per_epoch, **options)
    data = keras.tree.map_structure(
        np.asarray, _as_tuples((x, y, options.pop("sample_weight", None)))
    )
    rows = len(keras.tree.flatten(data)[0])
    if (split := options.pop("validation_split", 0)) and options.get("validation_data") is None:
        rows = math.floor(rows * (1 - split))
        options["validation_data"] = _rows_of(data, slice(rows, None))
    steps = math.ceil(steps_per_epoch)
    size = options.get("batch_size") or math.ceil(rows / steps)
    left = itertools.count(math.ceil(rows / size) * options.get("epochs", 1) - 1, -1)

    def stop_at_the_end(batch: int, logs: Any) -> None:
        model.stop_training |= not next(left)

    end = keras.callbacks.LambdaCallback(on_train_batch_end=stop_at_the_end)
    options["callbacks"] = [*(options.get("callbacks") or ()), end]
    source = _Rows(_rows_of(data, slice(rows)), size, steps, options.pop("shuffle", True))
    return model.fit(source, **options)


def inputs(source: Any, steps: Any = None) -> Any:
    """For `predict`, where a batch that is a list holds the model's inputs."""
    if isinstance(source, keras.utils.PyDataset):
        sequence, count = source, math.ceil(steps or len(source))
        source = (sequence[index % len(sequence)] for index in range(count))
    elif not isinstance(source, Iterator):
        return source
    chosen = itertools.islice(source, math.ceil(steps) if steps else None)
    given = (batch[0] if isinstance(batch, tuple) else batch for batch in chosen)
    return (keras.tree.map_structure(np.array, _as_tuples((batch,))) for batch in given)


def whole(steps: Any) -> Any:
    """Keras 2 rounded a count of steps up."""
    return steps and math.ceil(steps)
