"""The optimizers of standalone Keras: its arguments, its defaults, and its way to subclass them."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.optimizers import optimizer_v1

TFOptimizer = optimizer_v1.TFOptimizer
_SYNONYMS = {"lr": "learning_rate", "learning_rate": "lr"}


class Optimizer(optimizer_v1.Optimizer):  # type: ignore[misc]
    lr: Any
    _restored: tuple[list[int], Any] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if "learning_rate" in kwargs:
            kwargs["lr"] = kwargs.pop("learning_rate")
        super().__init__(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if _SYNONYMS.get(name) not in vars(self):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return vars(self)[_SYNONYMS[name]]

    def get_gradients(self, loss: Any, params: Any) -> list[Any]:
        """`clipnorm` bounds the norm of all gradients together. A bound of 0 is none."""
        gradients = tf.gradients(loss, params, colocate_gradients_with_ops=True)
        if any(gradient is None for gradient in gradients):
            raise ValueError("The loss cannot be differentiated by every trainable weight")
        gradients = [tf.convert_to_tensor(gradient) for gradient in gradients]
        if norm := getattr(self, "clipnorm", 0):
            gradients, _ = tf.clip_by_global_norm(gradients, norm)
        if bound := getattr(self, "clipvalue", 0):
            gradients = [tf.clip_by_value(gradient, -bound, bound) for gradient in gradients]
        return list(gradients)

    def get_updates(self, loss: Any, params: Any) -> Any:
        """Decays the rate before it counts the step. The two used to race."""
        rate, decay = self.lr, getattr(self, "initial_decay", 0)
        if not decay:
            return super().get_updates(loss, params)
        decayed = rate / (1 + self.decay * tf.cast(self.iterations, self.decay.dtype))
        self.lr, self.initial_decay = decayed, 0
        try:
            with tf.control_dependencies([decayed]):
                return super().get_updates(loss, params)
        finally:
            self.lr, self.initial_decay = rate, decay

    def _create_all_weights(self, params: Any) -> Any:
        """`load_model` makes the weights and sets them; `get_updates` then has to find those."""
        key = [id(param) for param in params]
        restored, self._restored = self._restored, None
        if restored and restored[0] == key:
            return restored[1]
        with tf.control_dependencies(None):
            self._latest = key, super()._create_all_weights(params)
        return self._latest[1]

    def set_weights(self, weights: Any) -> None:
        super().set_weights(weights)
        self._restored = vars(self).get("_latest")


class SGD(Optimizer, optimizer_v1.SGD):  # type: ignore[misc]
    pass


class RMSprop(Optimizer, optimizer_v1.RMSprop):  # type: ignore[misc]
    pass


class Adagrad(Optimizer, optimizer_v1.Adagrad):  # type: ignore[misc]
    pass


class Adadelta(Optimizer, optimizer_v1.Adadelta):  # type: ignore[misc]
    pass


class Adam(Optimizer, optimizer_v1.Adam):  # type: ignore[misc]
    pass


class Adamax(Optimizer, optimizer_v1.Adamax):  # type: ignore[misc]
    pass


class Nadam(Optimizer, optimizer_v1.Nadam):  # type: ignore[misc]
    pass


sgd = SGD
rmsprop = RMSprop
adagrad = Adagrad
adadelta = Adadelta
adam = Adam
adamax = Adamax
nadam = Nadam
_CLASSES = (
    SGD,
    RMSprop,
    Adagrad,
    Adadelta,
    Adam,
    Adamax,
    Nadam,
)


def serialize(optimizer: Any) -> dict[str, Any]:
    return {"class_name": type(optimizer).__name__, "config": optimizer.get_config()}


def deserialize(config: dict[str, Any], custom_objects: Any = None) -> Any:
    name = config["class_name"]
    ours = {cls.__name__.lower(): cls for cls in _CLASSES}
    found = ours.get(name.lower()) or tf.keras.utils.get_registered_object(name, custom_objects)
    if found is None:
        raise ValueError(f"Unknown optimizer: {name}")
    arguments = dict(config["config"])
    arguments.pop("name", None)  # in a file that tf.keras wrote
    return found.from_config(arguments)


def get(identifier: Any) -> Any:
    if isinstance(identifier, str):
        identifier = {"class_name": identifier, "config": {}}
    is_config = isinstance(identifier, dict)
    return deserialize(identifier) if is_config else tf.keras.optimizers.get(identifier)
