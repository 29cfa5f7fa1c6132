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
