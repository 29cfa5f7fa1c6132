"""The old scikit-learn wrappers, for models of Keras 3."""

from typing import Any

from ...keras2.keras_scikit_learn import KerasClassifier as _Classifier
from ...keras2.keras_scikit_learn import KerasRegressor as _Regressor


class _Named:
    """`metrics_names` no longer names each metric."""

    def _evaluate(self: Any, x: Any, y: Any, options: dict[str, Any]) -> Any:
        options = self._params(("batch_size", "verbose", "steps"), **options)
        return self.model.evaluate(x, self._targets(y), **options, return_dict=True)


class KerasClassifier(_Named, _Classifier):
    pass


class KerasRegressor(_Named, _Regressor):
    pass
