from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Reference, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from .._spelling import to_helper

_WRAPPERS = {
    f"{SUPPORT_PACKAGE}.keras_scikit_learn.Keras{kind}" for kind in ("Classifier", "Regressor")
}


@rule("scikit-wrapper", references=_WRAPPERS)
def wrap_keras_3(reference: Reference, module: Module) -> Iterator[Finding]:
    """`KerasClassifier` and `KerasRegressor` keep their arguments, which Keras 3's own lack."""
    if reference.name in _WRAPPERS:
        if fix := to_helper(module, reference, f"scikit_wrappers.{last_part(reference.name)}"):
            yield module.safe(reference.node, "the wrapper now serves Keras 3", fix)
        if not reference.is_import:
            yield module.tie(reference.node, "the wrapper imports TensorFlow")
