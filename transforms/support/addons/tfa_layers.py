"""In place of `tensorflow_addons.layers`."""

from typing import Any

import tensorflow as tf
import tf_keras as keras

_saved = keras.utils.register_keras_serializable(package="Addons")
SpectralNormalization = keras.layers.SpectralNormalization


@_saved
class GroupNormalization(keras.layers.GroupNormalization):  # type: ignore[misc]
    def call(self, inputs: Any) -> Any:
        """A mask has no part in the statistics."""
        return super().call(inputs)


@_saved
class InstanceNormalization(GroupNormalization):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "groups": -1})


class _Configured(keras.layers.Layer):  # type: ignore[misc]
    def __init__(self, settings: dict[str, Any], **options: Any) -> None:
        super().__init__(**options)
        self.__dict__.update(settings, _settings=settings)

    def get_config(self) -> Any:
        return {**super().get_config(), **self._settings}


@_saved
class GELU(_Configured):
    def __init__(self, approximate: bool = True, **options: Any) -> None:
        super().__init__({"approximate": approximate}, **options)
        self.supports_masking = True

    def call(self, inputs: Any) -> Any:
        return tf.nn.gelu(inputs, self.approximate)


@_saved
class Maxout(_Configured):
    def __init__(self, num_units: int, axis: int = -1, **options: Any) -> None:
        super().__init__({"num_units": num_units, "axis": axis}, **options)

    def call(self, inputs: Any) -> Any:
        pieces = tf.split(inputs, inputs.shape[self.axis] // self.num_units, self.axis)
        return tf.reduce_max(pieces, axis=0)


@_saved
class StochasticDepth(_Configured):
    def __init__(self, survival_probability: float = 0.5, **options: Any) -> None:
        super().__init__({"survival_probability": survival_probability}, **options)

    def call(self, pair: Any, training: Any = None) -> Any:
        chance = self.survival_probability
        drawn = keras.backend.random_bernoulli([], chance, self.compute_dtype)
        kept = keras.backend.in_train_phase(drawn, tf.cast(chance, drawn.dtype), training)
        return pair[0] + kept * pair[1]


class _AdaptivePooling(_Configured):
    rank = 2

    def __init__(self, output_size: Any, data_format: Any = None, **options: Any) -> None:
        sizes = (output_size,) * self.rank if isinstance(output_size, int) else tuple(output_size)
        data_format = data_format or keras.backend.image_data_format()
        super().__init__({"output_size": sizes, "data_format": data_format}, **options)

    def call(self, inputs: Any) -> Any:
        reduce = tf.reduce_max if "Max" in type(self).__name__ else tf.reduce_mean
        first = 1 if self.data_format == "channels_last" else 2
        for axis, bins in enumerate(self.output_size, first):
            inputs = reduce(tf.stack(tf.split(inputs, bins, axis), axis), axis + 1)
        return inputs


@_saved
class AdaptiveAveragePooling1D(_AdaptivePooling):
    rank = 1


@_saved
class AdaptiveAveragePooling2D(_AdaptivePooling):
    pass


@_saved
class AdaptiveMaxPooling1D(_AdaptivePooling):
    rank = 1


@_saved
class AdaptiveMaxPooling2D(_AdaptivePooling):
    pass


@_saved
class WeightNormalization(keras.layers.Wrapper):  # type: ignore[misc]
    """Gives each unit's kernel the length `g`, which the first batch sets with `data_init`."""

    def __init__(self, layer: Any, data_init: bool = True, **options: Any) -> None:
        super().__init__(layer, **options)
        self.data_init, self.is_recurrent = data_init, isinstance(layer, keras.layers.RNN)

    def _holder(self) -> tuple[Any, str]:
        return (
            (self.layer.cell, "recurrent_kernel") if self.is_recurrent else (self.layer, "kernel")
        )

    def build(self, input_shape: Any) -> None:
        super().build(input_shape)
        kernel = getattr(*self._holder())
        self.g = self.add_weight("g", kernel.shape[-1:], initializer="ones")
        self.v = kernel
        self._initialized = self.add_weight("initialized", (), tf.bool, "zeros", trainable=False)
        if self.data_init:
            plain = {"trainable": False} | ({} if self.is_recurrent else {"activation": None})
            # Old checkpoints know it by this name.
            self._naked_clone_layer = self.layer.from_config(self.layer.get_config() | plain)
            self._naked_clone_layer.build(input_shape)
            self._naked_clone_layer.set_weights(self.layer.get_weights())

    def compute_output_shape(self, input_shape: Any) -> Any:
        return self.layer.compute_output_shape(input_shape)

    def _start(self, inputs: Any, length: Any) -> Any:
        done = [self._initialized.assign(True)]
        if self.data_init:
            outputs = self._naked_clone_layer(inputs)
            mean, variance = tf.nn.moments(outputs, list(range(outputs.shape.rank - 1)))
            scale = tf.math.rsqrt(variance + 1e-10)
            if getattr(self.layer, "bias", None) is not None:
                done.append(self.layer.bias.assign(-mean * scale))
            length = self.g * tf.tile(scale, [self.g.shape[0] // scale.shape[0]])
        with tf.control_dependencies([*done, self.g.assign(length)]):
            return tf.identity(self.g)

    def call(self, inputs: Any) -> Any:
        squares = tf.reduce_sum(self.v**2, list(range(self.v.shape.rank - 1)))
        g = tf.cond(
            self._initialized,
            lambda: tf.identity(self.g),
            lambda: self._start(inputs, tf.sqrt(squares)),
        )
        scaled = self.v * tf.math.rsqrt(tf.maximum(squares, 1e-12)) * g
        setattr(*self._holder(), scaled)
        with tf.control_dependencies([scaled]):
            return self.layer(inputs)

    def get_config(self) -> Any:
        return {**super().get_config(), "data_init": self.data_init}
