"""Keras models as scikit-learn estimators, in place of `keras.wrappers.scikit_learn`."""

import importlib
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

_OF_FIT = (
    "batch_size epochs verbose callbacks validation_split validation_data shuffle class_weight "
    "sample_weight initial_epoch steps_per_epoch validation_steps"
).split()
_OF_PREDICT = ("batch_size", "verbose", "steps")


class BaseWrapper:
    """`sk_params` are arguments of `build_fn`, and of the model's `fit`, `predict` and `evaluate`.

    Without `build_fn`, a subclass's `__call__` builds the model.
    """

    def __init__(self, build_fn: Callable[..., Any] | None = None, **sk_params: Any) -> None:
        self.build_fn = build_fn
        self.sk_params = sk_params

    def get_params(self, **_: Any) -> dict[str, Any]:
        return {**self.sk_params, "build_fn": self.build_fn}

    def set_params(self, **params: Any) -> "BaseWrapper":
        self.sk_params.update(params)
        return self

    def fit(self, x: Any, y: Any, **options: Any) -> Any:
        build: Any = self.build_fn or self
        self.model = build(**self._params(inspect.signature(build).parameters))
        return self.model.fit(x, self._targets(y), **self._params(_OF_FIT, **options))

    def __sklearn_tags__(self) -> Any:
        """As of old, it is no classifier to scikit-learn, so folds are not stratified."""
        return importlib.import_module("sklearn.base").BaseEstimator().__sklearn_tags__()

    def _params(self, names: Any, **given: Any) -> dict[str, Any]:
        return {name: value for name, value in self.sk_params.items() if name in names} | given

    def _targets(self, y: Any) -> Any:
        loss = getattr(self.model.loss, "__name__", self.model.loss)
        is_sparse = loss == "categorical_crossentropy" and np.ndim(y) != 2
        return tf.keras.utils.to_categorical(y) if is_sparse else y

    def _predict(self, x: Any, options: dict[str, Any]) -> Any:
        return self.model.predict(x, **self._params(_OF_PREDICT, **options))

    def _evaluate(self, x: Any, y: Any, options: dict[str, Any]) -> dict[str, Any]:
        results = self.model.evaluate(x, self._targets(y), **self._params(_OF_PREDICT, **options))
        return dict(zip(self.model.metrics_names, tf.nest.flatten(results), strict=True))


class KerasClassifier(BaseWrapper):
    def fit(self, x: Any, y: Any, **options: Any) -> Any:
        y = np.asarray(y)
        is_one_hot = y.ndim == 2 and y.shape[1] > 1
        self.classes_ = np.arange(y.shape[1]) if is_one_hot else np.unique(y)
        self.n_classes_ = len(self.classes_)
        return super().fit(x, np.searchsorted(self.classes_, y), **options)

    def predict(self, x: Any, **options: Any) -> Any:
        chances = self._predict(x, options)
        is_binary = chances.shape[-1] == 1
        return self.classes_[(chances > 0.5).astype(int) if is_binary else chances.argmax(-1)]

    def predict_proba(self, x: Any, **options: Any) -> Any:
        chances = self._predict(x, options)
        return np.hstack([1 - chances, chances]) if chances.shape[1] == 1 else chances

    def score(self, x: Any, y: Any, **options: Any) -> Any:
        """The accuracy, which the model has to have among its metrics."""
        results = self._evaluate(x, np.searchsorted(self.classes_, y), options)
        return results["acc" if "acc" in results else "accuracy"]


class KerasRegressor(BaseWrapper):
    def predict(self, x: Any, **options: Any) -> Any:
        return np.squeeze(self._predict(x, options))

    def score(self, x: Any, y: Any, **options: Any) -> Any:
        """Minus the loss."""
        return -self._evaluate(x, y, options)["loss"]
