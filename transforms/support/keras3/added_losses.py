"""Keras 3 takes a loss or a metric only from within a layer, so these put one on the model."""

from collections.abc import Callable
from typing import Any

import keras

serializable = keras.saving.register_keras_serializable("tf_legacy")


@serializable
class Attached(keras.layers.Layer):
    """Passes an output through, and records a second tensor: as a loss, or as a `metric`."""

    def __init__(self, metric: str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.supports_masking = True
        self.metric = metric
        self.mean = keras.metrics.Mean(name=metric) if metric else None

    def compute_output_spec(self, output: Any, value: Any) -> Any:
        return keras.KerasTensor(output.shape, output.dtype)

    def call(self, output: Any, value: Any) -> Any:
        if self.mean:
            self.mean.update_state(value)
        else:
            # Of several values, Keras 2 logged the mean and descended the sum.
            total = keras.ops.sum(value)
            self.add_loss(total + keras.ops.stop_gradient(keras.ops.mean(value) - total))
        return output


@serializable
class ModelOfBatches(keras.Model):
    """Without targets, `tf.keras` logged the mean loss of the batches and not of the samples."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.batch_loss = keras.metrics.Mean(name="batch_loss")

    def compute_loss(self, x: Any = None, y: Any = None, *args: Any, **kwargs: Any) -> Any:
        loss = super().compute_loss(x, y, *args, **kwargs)
        size = 1 if y is None else keras.ops.shape(keras.tree.flatten(y)[0])[0]
        self.batch_loss.update_state(loss, size)
        return loss

    def get_metrics_result(self) -> dict[str, Any]:
        logs: dict[str, Any] = super().get_metrics_result()
        logs["loss"] = logs.pop("batch_loss")
        return logs


def attach(model: Any, value: Any, metric: str | None = None, kind: Any = keras.Model) -> Any:
    """The same model, with `value` as a further loss, or as the `metric` of that name."""
    first, *others = model.outputs
    outputs = [Attached(metric)(first, value), *others]
    extended = kind(
        model.input, keras.tree.pack_sequence_as(model.output, outputs), name=model.name
    )
    extended.output_names = model.output_names
    return extended


def attach_function(layer: Any, loss: Callable[[], Any]) -> None:
    """Has the result of `loss` added in each step, through the regularizer of a weight."""
    weight = layer.trainable_weights[0]
    earlier = weight.regularizer or keras.regularizers.L1L2()
    weight.regularizer = _Added(lambda value: earlier(value) + loss())


class _Added(keras.regularizers.Regularizer):
    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __call__(self, value: Any) -> Any:
        return self.function(value)
