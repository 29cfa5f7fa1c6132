"""Cross-entropy of clipped probabilities. Keras 3 takes the logits, unless `1 * p` hides them."""

from typing import Any

import keras

_saved = keras.saving.register_keras_serializable(package="tf_legacy")


@_saved  # type: ignore[untyped-decorator]
def binary_crossentropy(y_true: Any, y_pred: Any) -> Any:
    return keras.losses.binary_crossentropy(y_true, 1 * y_pred)


@_saved  # type: ignore[untyped-decorator]
def categorical_crossentropy(y_true: Any, y_pred: Any) -> Any:
    return keras.losses.categorical_crossentropy(y_true, 1 * y_pred)


@_saved  # type: ignore[untyped-decorator]
def sparse_categorical_crossentropy(y_true: Any, y_pred: Any) -> Any:
    return keras.losses.sparse_categorical_crossentropy(y_true, 1 * y_pred)


def get(given: Any) -> Any:
    """These in place of Keras's, which may be given by name, or in a list or a dict."""
    swaps: dict[Any, Any] = {}
    for ours in binary_crossentropy, categorical_crossentropy, sparse_categorical_crossentropy:
        swaps |= dict.fromkeys((ours.__name__, keras.losses.get(ours.__name__)), ours)
    return keras.tree.map_structure(lambda loss: swaps.get(loss, loss), given)


def of_the_output(loss: Any) -> Any:
    """Has a loss with `from_logits=True` take a softmax's output for logits, as it once did."""
    call = loss.call
    loss.call = lambda y_true, y_pred: call(y_true, 1 * y_pred)
    return loss


@_saved  # type: ignore[untyped-decorator]
def hinge(y_true: Any, y_pred: Any) -> Any:
    """Keras 2.2 took a label of 0 as it was, and Keras 3 takes it for -1."""
    return keras.ops.mean(keras.ops.relu(1 - y_true * y_pred), -1)


@_saved  # type: ignore[untyped-decorator]
def squared_hinge(y_true: Any, y_pred: Any) -> Any:
    """Keras 2.2 took a label of 0 as it was, and Keras 3 takes it for -1."""
    return keras.ops.mean(keras.ops.relu(1 - y_true * y_pred) ** 2, -1)
