"""The layers of TensorFlow Addons that Keras 3 lacks."""

from typing import Any

import keras
from keras import ops

_saved = keras.saving.register_keras_serializable(package="Addons")


@_saved
class InstanceNormalization(keras.layers.GroupNormalization):  # type: ignore[misc]
    """Each channel is a group."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs | {"groups": -1})


@_saved
class GELU(keras.Layer):  # type: ignore[misc]
    """Approximate by default, unlike Keras's activation."""

    def __init__(self, approximate: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.approximate, self.supports_masking = approximate, True

    def call(self, inputs: Any) -> Any:
        return ops.gelu(inputs, self.approximate)


@_saved
class Maxout(keras.Layer):  # type: ignore[misc]
    """The largest of the pieces of `num_units` that an axis is cut into."""

    def __init__(self, num_units: int, axis: int = -1, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.num_units, self.axis = num_units, axis

    def call(self, inputs: Any) -> Any:
        count = inputs.shape[self.axis] // self.num_units
        return ops.max(ops.stack(ops.split(inputs, count, self.axis)), axis=0)


@_saved
class StochasticDepth(keras.Layer):  # type: ignore[misc]
    """Adds a branch to its shortcut: by chance in training, and otherwise scaled by the chance."""

    def __init__(self, survival_probability: float = 0.5, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.survival_probability, self.seeds = survival_probability, keras.random.SeedGenerator()

    def call(self, pair: Any, training: bool = False) -> Any:
        kept = self.survival_probability
        if training:
            kept = ops.cast(keras.random.uniform((), seed=self.seeds) <= kept, self.compute_dtype)
        return pair[0] + kept * pair[1]


class _Bins(keras.Layer):  # type: ignore[misc]
    """Cuts each spatial axis into `output_size` equal bins."""

    def __init__(self, output_size: Any, data_format: Any = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.output_size = output_size
        self.data_format = data_format or keras.config.image_data_format()

    def call(self, inputs: Any) -> Any:
        sizes = keras.tree.flatten(self.output_size) * 2
        for number in range(ops.ndim(inputs) - 2):
            axis = number + (1 if self.data_format == "channels_last" else 2)
            inputs = self.pool(ops.stack(ops.split(inputs, sizes[number], axis), axis), axis + 1)
        return inputs


@_saved
class AdaptiveAveragePooling(_Bins):
    pool = staticmethod(ops.mean)


@_saved
class AdaptiveMaxPooling(_Bins):
    pool = staticmethod(ops.max)


@_saved
class WeightNormalization(keras.layers.Wrapper):  # type: ignore[misc]
    """Gives each unit's kernel the length `g`, which the first batch sets with `data_init`."""

    def __init__(self, layer: Any, data_init: bool = True, **kwargs: Any) -> None:
        super().__init__(layer, **kwargs)
        self.data_init = data_init

    def build(self, input_shape: Any) -> None:
        super().build(input_shape)
        self.g = self.add_weight(self.layer.kernel.shape[-1:], "ones", name="g")
        self.initialized = self.add_weight((), "zeros", "bool", trainable=False, name="initialized")
        if self.data_init:
            plain = {"activation": None, "trainable": False}
            self.first = self.layer.from_config(self.layer.get_config() | plain)
            self.first.build(input_shape)
            for copy, weight in zip(self.first.weights, self.layer.weights, strict=True):
                copy.assign(weight)

    def compute_output_shape(self, input_shape: Any) -> Any:
        return self.layer.compute_output_shape(input_shape)

    def first_values(self, inputs: Any, length: Any) -> list[Any]:
        if not self.data_init:
            return [length]
        outputs = self.first(inputs)
        mean, variance = ops.moments(outputs, list(range(len(outputs.shape) - 1)))
        scale = ops.rsqrt(variance + 1e-10)
        g = self.g.value * ops.tile(scale, [self.g.shape[0] // scale.shape[0]])
        return [g, -mean * scale] if self.layer.use_bias else [g]

    def call(self, inputs: Any) -> Any:
        kernel, *bias = self.layer.weights
        squares = ops.sum(ops.square(kernel.value), list(range(len(kernel.shape) - 1)))
        targets = [self.g, *bias * self.data_init]
        for target, first in zip(
            targets, self.first_values(inputs, ops.sqrt(squares)), strict=True
        ):
            kept = ops.where(self.initialized.value, target.value, first)
            target.assign(ops.stop_gradient(kept))
        self.initialized.assign(True)
        scaled = ops.rsqrt(ops.maximum(squares, 1e-12)) * kernel.value * self.g.value
        state = [(kernel, scaled), *((one, one.value * 1) for one in bias)]
        with keras.StatelessScope(state):
            return self.layer.call(inputs)

    def get_config(self) -> Any:
        return super().get_config() | {"data_init": self.data_init}
