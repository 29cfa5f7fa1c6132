"""Layers and activations that compute what they did in Keras 2."""

import functools
from typing import Any

import keras
from keras import ops

serializable = keras.saving.register_keras_serializable("tf_legacy")


@serializable
def hard_sigmoid(x: Any) -> Any:
    """Its slope is 0.2, and that of Keras 3's is 1/6."""
    return ops.clip(0.2 * x + 0.5, 0.0, 1.0)


@serializable
class BatchNormalization(keras.layers.BatchNormalization):
    """On images and volumes, the moving variance follows the unbiased variance of the batch."""

    def call(self, inputs: Any, training: bool | None = None, mask: Any = None) -> Any:
        kept = self.moving_variance * self.momentum
        outputs = super().call(inputs, training=training, mask=mask)
        rank = len(inputs.shape)
        if training and self.trainable and rank in (4, 5) and self.axis % rank in (1, rank - 1):
            count = ops.cast(ops.size(inputs), kept.dtype) / inputs.shape[self.axis]
            unbiased = (self.moving_variance - kept) * count / ops.maximum(count - 1, 1)
            self.moving_variance.assign(kept + unbiased)
        return outputs


@serializable
class BatchNormalizationV1(keras.layers.BatchNormalization):
    """As in TensorFlow 1, a frozen layer still normalises by the batch in training."""

    def __init__(self, *args: Any, name: str | None = None, **kwargs: Any) -> None:
        if not name:
            number = keras.backend.get_uid("batch_normalization") - 1
            name = f"batch_normalization_{number}".removesuffix("_0")
        super().__init__(*args, name=name, **kwargs)

    def call(self, inputs: Any, training: bool | None = None) -> Any:
        if not training:
            return super().call(inputs)
        rank = len(inputs.shape)
        mean, variance = ops.moments(inputs, [n for n in range(rank) if n != self.axis % rank])
        if self.trainable:
            count = ops.cast(ops.size(inputs), mean.dtype) / inputs.shape[self.axis]
            step = self.next_step()
            unbiased = variance * self.correction(count, rank)
            self.moving_mean.assign_add((mean - self.moving_mean) * step)
            self.moving_variance.assign_add((unbiased - self.moving_variance) * step)
        return ops.batch_normalization(
            inputs, mean, variance, self.axis, self.beta, self.gamma, self.epsilon
        )

    def correction(self, count: Any, rank: int) -> Any:
        is_image = rank == 4 and self.axis % rank in (1, 3)
        return count / ops.maximum(count - 1, 1) if is_image else 1.0

    def next_step(self) -> Any:
        return 1 - self.momentum


@serializable
class BatchNormalization23(BatchNormalizationV1):
    """Standalone Keras corrected the variance of any input, and in its own way."""

    def correction(self, count: Any, rank: int) -> Any:
        return count / (count - (1 + self.epsilon))


@serializable
class BatchNormalization22(BatchNormalization23):
    """In Keras 2.2, the moving mean and variance owed nothing to their initial values."""

    def build(self, input_shape: Any) -> None:
        super().build(input_shape)
        self.updates = self.add_weight((), "zeros", "uint32", trainable=False, name="updates")

    @property
    def weights(self) -> list[Any]:
        """Old weight files have no count of updates."""
        return [weight for weight in super().weights if weight is not self.updates]

    def next_step(self) -> Any:
        self.updates.assign_add(1)
        return (1 - self.momentum) / (1 - self.momentum ** ops.cast(self.updates, self.dtype))


@serializable
class GhostBatchNormalization(keras.layers.BatchNormalization):
    """Normalises each virtual batch by itself. Keras 3 has no `virtual_batch_size`."""

    def __init__(self, *args: Any, virtual_batch_size: int | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.virtual_batch_size = virtual_batch_size

    def call(self, inputs: Any, training: bool | None = None) -> Any:
        if not (self.virtual_batch_size and training and self.trainable):
            return super().call(inputs, training=training)
        parts = ops.reshape(inputs, (self.virtual_batch_size, -1, *ops.shape(inputs)[1:]))
        rank, axis = len(parts.shape), self.axis % len(inputs.shape) + 1
        mean, variance = ops.moments(parts, [n for n in range(rank) if n not in (1, axis)], True)
        for moving, new in (self.moving_mean, mean), (self.moving_variance, variance):
            moving.assign_add((ops.ravel(ops.mean(new, 1)) - moving) * (1 - self.momentum))
        parts = (parts - mean) * ops.rsqrt(variance + self.epsilon)
        along = [-1 if n == axis else 1 for n in range(rank)]
        parts = parts * ops.reshape(self.gamma, along) if self.scale else parts
        parts = parts + ops.reshape(self.beta, along) if self.center else parts
        return ops.reshape(parts, ops.shape(inputs))

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "virtual_batch_size": self.virtual_batch_size}


def with_batch_normalization(model: Any, kind: type) -> Any:
    """Makes the batch normalisation in a model of `keras.applications` one of `kind`."""
    for layer in model.layers:
        if type(layer) is keras.layers.BatchNormalization:
            layer.__class__ = kind
    return model


@serializable
class TimeDistributed(keras.layers.TimeDistributed):
    """Runs its layer once on all steps, as one batch, and passes the mask on."""

    compute_output_spec = keras.Operation.compute_output_spec

    def __init__(self, layer: Any, **kwargs: Any) -> None:
        super().__init__(layer, **kwargs)
        self.supports_masking = True

    def build(self, input_shape: Any) -> None:
        self.layer(keras.KerasTensor((None, *input_shape[2:]), self.compute_dtype))

    def compute_mask(self, inputs: Any, mask: Any = None) -> Any:
        return mask if mask is None or len(mask.shape) == 2 else ops.any(mask, -1)

    def call(self, inputs: Any, training: bool | None = None, mask: Any = None) -> Any:
        samples, steps, *sizes = ops.shape(inputs)
        options = {"training": training}
        if (
            mask is not None
            and len(mask.shape) > 2
            and "mask" in self.layer.call_signature_parameters
        ):
            options["mask"] = ops.reshape(mask, (-1, *ops.shape(mask)[2:]))
        outputs = self.layer(ops.reshape(inputs, (-1, *sizes)), **options)
        return ops.reshape(outputs, (samples, steps, *ops.shape(outputs)[1:]))


@serializable
class RandomCrop(keras.layers.RandomCrop):
    """Outside training, or if they are too small, it scales the middle of the images down."""

    def call(self, images: Any, training: bool = True) -> Any:
        size = self.height, self.width
        held = images.shape[-2:] if self.data_format == "channels_first" else images.shape[-3:-1]
        if training and all(
            have is None or have >= want for have, want in zip(held, size, strict=True)
        ):
            return super().call(images, training=True)
        images = ops.cast(images, self.compute_dtype)
        return ops.image.resize(
            images, size, crop_to_aspect_ratio=True, data_format=self.data_format
        )


@serializable
class Lambda(keras.layers.Lambda):
    """Finds its output by running the function. Keras 3's own takes every input for a float."""

    compute_output_spec = keras.Operation.compute_output_spec


@serializable
class Summed(keras.regularizers.Regularizer):
    """Standalone Keras did not divide an activity loss by the size of the batch."""

    def __init__(self, regularizer: Any) -> None:
        self.regularizer = keras.regularizers.get(regularizer)

    def __call__(self, x: Any) -> Any:
        loss = self.regularizer(x) if self.regularizer else ops.zeros((), x.dtype)
        return loss * ops.cast(ops.shape(x)[0], x.dtype)

    def get_config(self) -> dict[str, Any]:
        return {"regularizer": keras.regularizers.serialize(self.regularizer)}


@serializable
class Fresh(keras.initializers.Initializer):
    """Draws other values for each weight, as an initializer without a seed did."""

    def __init__(self, initializer: Any) -> None:
        self.initializer = keras.initializers.get(initializer)

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        is_built_in = type(self.initializer).__module__.startswith("keras.")
        return (self.initializer.clone() if is_built_in else self.initializer)(shape, dtype=dtype)

    def get_config(self) -> dict[str, Any]:
        return {"initializer": keras.initializers.serialize(self.initializer)}


@serializable
class ByShape(keras.initializers.Initializer):
    """Keeps a layer from telling an initializer which axes of a kernel are inputs and outputs."""

    def __init__(self, initializer: Any = "glorot_uniform") -> None:
        self.initializer = keras.initializers.get(initializer)

    def __call__(self, shape: Any, dtype: Any = None) -> Any:
        return self.initializer(shape, dtype=dtype)

    def get_config(self) -> dict[str, Any]:
        return {"initializer": keras.initializers.serialize(self.initializer)}


def with_weights(layer: Any, weights: Any) -> Any:
    """Has `layer` start with these weights, which Keras 2 took as an argument."""
    if weights is None:
        return layer
    holder = getattr(layer, "cell", None) or getattr(layer, "layer", layer)
    build, add_weight, left = layer.build, holder.add_weight, list(weights)

    # Where `fit` or `predict` builds a model, only initializers count, and assignments are lost.
    def add_given(*args: Any, **kwargs: Any) -> Any:
        if left and tuple(left[0].shape) == tuple(kwargs.get("shape") or ()):
            value = left.pop(0)
            kwargs["initializer"] = lambda shape, dtype=None: ops.cast(value, dtype)
        return add_weight(*args, **kwargs)

    @functools.wraps(build)
    def build_and_set(*args: Any, **kwargs: Any) -> None:
        build(*args, **kwargs)
        layer.set_weights(weights)

    layer.build, holder.add_weight = build_and_set, add_given
    return layer


def with_input(layers: list[Any]) -> list[Any]:
    """For a new `Sequential`: its first part no longer brings its input's shape and type along."""
    given = (getattr(layers[0], "inputs", None) or [getattr(layers[0], "input", None)])[0]
    if isinstance(layers[0], keras.layers.InputLayer) or given is None:
        return layers
    return [keras.layers.InputLayer(batch_shape=given.shape, dtype=given.dtype), *layers]


def build_by_a_step(cell: Any, input_shape: Any) -> None:
    """`RNN` no longer runs its cell to find the output, so the layers inside got no weights."""
    inputs = keras.tree.map_shape_structure(lambda it: ops.zeros((1, *it[1:])), input_shape)
    cell.call(inputs, [ops.zeros((1, size)) for size in keras.tree.flatten(cell.state_size)])


def reset_states(layer: Any, states: Any = None) -> None:
    """Of a recurrent layer, or of all those in a model. Keras 3 can only set one's to zero."""
    if states is not None:
        for variable, value in zip(layer.states, keras.tree.flatten(states), strict=True):
            variable.assign(value)
    elif getattr(layer, "stateful", False) and hasattr(layer, "cell"):
        for variable in keras.tree.flatten(layer.states):  # `reset_state` fails on stacked cells.
            variable.assign(ops.zeros_like(variable))
    elif getattr(layer, "stateful", False) or isinstance(layer, keras.Metric):
        layer.reset_state()
    for inner in getattr(layer, "layers", ()):
        reset_states(inner)


def predict_classes(model: Any, x: Any, batch_size: int | None = 32, verbose: int = 0) -> Any:
    """With one output, that is the probability of class 1."""
    scores = model.predict(x, batch_size, verbose)
    return (scores > 0.5).astype("int32") if scores.shape[-1] == 1 else scores.argmax(-1)


def input_of(layer: Any) -> Any:
    """The `input` of an `InputLayer` was its own tensor. A `Sequential` has only `inputs`."""
    if isinstance(layer, keras.Sequential):
        return layer.inputs[0]
    return layer.output if isinstance(layer, keras.layers.InputLayer) else layer.input


def output_of(layer: Any) -> Any:
    """A `Sequential` joins its layers anew at each `add`, and `output` is of the first graph."""
    if isinstance(layer, keras.Model):
        return layer.outputs[0] if isinstance(layer, keras.Sequential) else layer.output
    return keras.tree.pack_sequence_as(layer.output, layer._inbound_nodes[-1].outputs)


def weight_name(weight: Any) -> str:
    """`dense/kernel:0`, where `name` is now `kernel`, and `path` has a `Sequential` in front."""
    parts = weight.path.split("/")
    return "/".join(parts[parts[0].startswith("sequential") :]) + ":0"
