"""What Keras's functions, methods and attributes give."""

import re
from collections.abc import Iterable, Iterator

from tfcodemod.analysis.values import containers
from tfcodemod.analysis.values.kinds import Kind, Value
from tfcodemod.analysis.values.site import Site
from tfcodemod.names.dotted import last_part

_MODELS = {"Model", "Sequential", "load_model", "model_from_json", "clone_model"}
_NOT_A_TENSOR = re.compile(
    r"(get|set|batch_get|batch_set|is|image)_|(eval|function|floatx|epsilon|dtype|ndim|backend"
    r"|int_shape|clear_session|count_params|name_scope|rnn|gradients|cast_to_floatx)$"
)
_IMAGE_SETS = re.compile(r"keras\.datasets\.((fashion_)?mnist|cifar100?)\.load_data$")
CLASSES = {
    "keras.Model": Kind.MODEL,
    "keras.models.Model": Kind.MODEL,
    "keras.Sequential": Kind.MODEL,
    "keras.layers.Layer": Kind.LAYER,
    "keras.KerasTensor": Kind.KERAS_TENSOR,
}


def function(name: str, site: Site) -> Iterable[Value] | None:
    if not name.startswith("keras."):
        return None
    last = last_part(name)
    if last == "Input":
        return [site.made(Kind.KERAS_TENSOR, name)]
    if last in _MODELS or (name.startswith("keras.applications.") and last[0].isupper()):
        return [site.made(Kind.MODEL, name)]
    if name.startswith("keras.layers.") and last[0].isupper():
        return [site.made(Kind.LAYER, name)]
    if _IMAGE_SETS.match(name):
        return [site.made(Kind.TUPLE, containers.SPLITS)]
    if name == "keras.backend.get_session":
        return [site.made(Kind.SESSION, name)]
    if name == "keras.backend.variable":
        return [site.made(Kind.VARIABLE, name)]
    if name == "keras.backend.int_shape":
        return [site.made(Kind.TUPLE, name, Kind.INT)]
    if name.startswith(("keras.backend.", "keras.ops.", "keras.layers.", "keras.activations.")):
        return None if _NOT_A_TENSOR.match(last) else applied(site)
    return None


def applied(site: Site) -> Iterator[Value]:
    """What a layer gives: a Keras tensor for a Keras tensor, else a plain one."""
    for given in site.argument(0, "inputs") or [Value(Kind.TENSOR)]:
        is_several = given.kind in (Kind.LIST, Kind.TUPLE)
        for value in containers.elements(site.inference, [given]) if is_several else [given]:
            if value.kind in (Kind.KERAS_TENSOR, Kind.UNKNOWN):
                yield site.made(Kind.KERAS_TENSOR, "keras.layers.Layer")
            if value.kind is not Kind.KERAS_TENSOR:
                yield site.made(Kind.TENSOR, "keras.layers.Layer")


def method(receiver: Value, name: str, site: Site) -> Iterable[Value] | None:
    if receiver.kind is Kind.MODEL and name == "get_layer":
        return [site.made(Kind.LAYER, ".get_layer")]
    if receiver.kind is Kind.MODEL and name == "predict":
        return [site.made(Kind.ARRAY, ".predict")]
    if receiver.kind is Kind.LAYER and name == "apply":
        return applied(site)
    if name in ("add_weight", "add_variable") and receiver.kind in (Kind.LAYER, Kind.INSTANCE):
        return [site.made(Kind.VARIABLE, ".add_weight")]
    return None


def attribute(value: Value, name: str) -> Iterable[Value] | None:
    if value.kind not in (Kind.LAYER, Kind.MODEL):
        return None
    if name in ("input", "output"):
        return [Value(Kind.KERAS_TENSOR)]
    if name in ("inputs", "outputs"):
        return [Value(Kind.LIST, holds=Kind.KERAS_TENSOR)]
    if name == "layers":
        return [Value(Kind.LIST, holds=Kind.LAYER)]
    if name in ("kernel", "bias"):
        return [Value(Kind.VARIABLE, ".add_weight")]
    if name in ("weights", "trainable_weights", "variables", "trainable_variables"):
        return [Value(Kind.LIST, ".weights", holds=Kind.VARIABLE)]
    return None
