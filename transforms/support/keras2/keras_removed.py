"""Functions and methods that Keras has removed."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

layers = tf.keras.layers
_MERGES = {"sum": layers.Add, "mul": layers.Multiply, "ave": layers.Average, "max": layers.Maximum}


def predict_classes(model: Any, x: Any, batch_size: int | None = 32, verbose: int = 0) -> Any:
    """The likeliest class of each sample. A single output is the probability of class 1."""
    chances = model.predict(x, batch_size=batch_size, verbose=verbose)
    return np.argmax(chances, axis=-1) if chances.shape[-1] > 1 else (chances > 0.5).astype("int32")


def pop_layer(model: Any, index: int = -1) -> Any:
    """What `model.layers.pop()` did: the list gets shorter, and the outputs stay as they are."""
    layer = model.layers[index]
    if not isinstance(model, tf.keras.Sequential):  # which has always given out a copy
        model._self_tracked_trackables.remove(layer)
    return layer


def merge(
    inputs: Sequence[Any],
    mode: str | Callable[..., Any] = "sum",
    concat_axis: int = -1,
    dot_axes: Any = -1,
    output_shape: Any = None,
    name: str | None = None,
) -> Any:
    """Keras 1's one function for all ways to join tensors, which Keras 2.0 and 2.1 still had."""
    name = name or f"merge_{tf.keras.backend.get_uid('merge')}"
    if callable(mode):
        return layers.Lambda(mode, output_shape, name=name)(inputs)
    if mode == "concat":
        return layers.Concatenate(concat_axis, name=name)(inputs)
    if mode == "dot":
        return layers.Dot(dot_axes, name=name)(inputs)
    if mode == "cos":
        cosine = layers.Dot(dot_axes, normalize=True, name=f"{name}_dot")(inputs)
        return layers.Lambda(lambda x: x[:, None], name=name)(cosine)
    return _MERGES[mode](name=name)(inputs)


def multi_gpu_model(model: Any, gpus: int | Sequence[int] | None = None, **_: Any) -> Any:
    """A model that shares each batch out among copies of `model`, one on each GPU."""
    if gpus is None:
        gpus = len(tf.config.list_physical_devices("GPU"))
    numbers = range(gpus) if isinstance(gpus, int) else gpus
    if len(numbers) < 2:
        raise ValueError(f"`multi_gpu_model` needs at least two GPUs, and got `gpus={gpus}`")
    results = []
    for position, number in enumerate(numbers):
        with tf.device(f"/gpu:{number}"):
            share = layers.Lambda(_share, arguments={"position": position, "count": len(numbers)})
            results.append(tf.nest.flatten(model([share(x) for x in model.inputs])))
    with tf.device("/cpu:0"):
        outputs = zip(model.output_names, *results, strict=True)
        joined = [layers.Concatenate(0, name=name)(parts) for name, *parts in outputs]
    return tf.keras.Model(model.inputs, joined)


def _share(batch: Any, position: int, count: int) -> Any:
    size = tf.shape(batch)[0] // count
    return batch[position * size : None if position == count - 1 else (position + 1) * size]


def legacy_get_updates_support(get_updates: Callable[..., Any]) -> Callable[..., Any]:
    """Let `get_updates(loss, params)` also be called as `(params, constraints, loss)`."""

    @functools.wraps(get_updates)
    def either_order(optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        if len(args) == 3:
            return get_updates(optimizer, loss=args[2], params=args[0])
        return get_updates(optimizer, *args, **kwargs)

    return either_order
