"""How sure it is that a method is called on a Keras model."""

from tfcodemod.analysis.values.classes import library_bases
from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Module


def is_on_model(call: Call, module: Module) -> bool:
    """Whether the receiver is known to be a model that takes the method from Keras."""
    values = [value for value in module.values_of(call.receiver) if value.kind is not Kind.NONE]
    inherits = not module.inference.modules_that("define", call.method)
    return bool(values) and all(
        value.kind is Kind.MODEL
        or (
            value.kind is Kind.INSTANCE
            and value.at
            and inherits
            and any(base.startswith("keras.") for base in library_bases(module.inference, value.at))
        )
        for value in values
    )


def may_be_on_model(call: Call, module: Module) -> bool:
    """Whether nothing but a model is known to have a method of this name here."""
    if is_on_model(call, module):
        return True
    is_open = module.kinds_of(call.receiver) & {Kind.MODEL, Kind.UNKNOWN}
    return bool(is_open) and not module.inference.modules_that("define", call.method)
