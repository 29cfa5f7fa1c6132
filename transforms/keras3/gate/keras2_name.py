import ast
import re
from collections.abc import Iterator
from functools import cache

from tfcodemod.api import Call, Finding, Kind, Module, Reference, rule
from tfcodemod.names.dotted import (
    SUPPORT_PACKAGE,
    V1,
    is_under,
    loads_tensorflow,
    longest_prefix,
)
from tfcodemod.names.keras import Api, missing_from, modules_of

from ...compat.copying._support_sources import is_helper_module
from ...normalise._tables import is_private, missing_part
from .._classes import attribute_of_self
from .._origin import family_of
from .._tables import changes, words
from ._set_up import leftovers_of

_NOT_FOR_LITE = {"LSTM", "GRU", "SimpleRNN", "RNN", "ConvLSTM2D"}
_WATCHED = ("keras.layers", "keras.backend")


@rule("keras2-name", nodes={ast.Module})
def stop_at_unknown_names(_: ast.Module, module: Module) -> Iterator[Finding]:
    """A name stops the program unless Keras 3 or TensorFlow 2 is known to mean the same by it.

    So does a library that is built on Keras 2.
    """
    leaving = leftovers_of(module).nodes
    for reference in module.references:
        if reference.node not in leaving and (why := _objection(reference)):
            advised = longest_prefix(reference.name, changes("advice"))
            advice = changes("advice")[advised] if advised else "Replace it"
            yield module.manual(reference.node, f"{why}. {advice}")


def _objection(reference: Reference) -> str:
    name, spelled = reference.name.removesuffix(".*"), reference.spelled
    root = name.partition(".")[0]
    if is_under(spelled, V1) or is_under(spelled, "tf_keras"):
        return f"`{spelled}` is part of the old release"
    if name == "keras.__version__":
        return ""
    if root == "keras":
        api = Api.KERAS3 if is_under(spelled, "keras") else Api.KERAS3_IN_TENSORFLOW
        if missing := missing_from(api, name) or (
            "keras.src" if is_under(name, "keras.src") else ""
        ):
            return f"Keras 3 has no `{name if 'src' in missing else missing}`"
        if is_under(spelled, "tensorflow.python"):
            return f"`{spelled}` is part of the old release"
    elif root == "tensorflow":
        if is_private(name) and not longest_prefix(name, words("private and harmless")):
            return f"`{name}` is private to TensorFlow"
        if not is_private(name) and (lacking := missing_part(name, "current")):
            return f"TensorFlow 2 has no `{lacking}`"
    elif root == SUPPORT_PACKAGE:
        file = name.partition(".")[2].partition(".")[0]
        if file and loads_tensorflow(name) and not is_helper_module(file):
            return f"`{reference.meaning}` needs the old release behind it"
    elif _is_on_keras_2(name, root):
        return f"`{root}` is built on Keras 2"
    if not reference.is_import and (other := longest_prefix(name, words("not the same"))):
        return f"`{other}` is not known to do on Keras 3 what it did"
    return ""


def _is_on_keras_2(name: str, root: str) -> bool:
    if longest_prefix(name, words("libraries on any keras")):
        return False
    is_named_so = re.search(r"keras|^transformers\.TF|^tensorflow_", name, re.IGNORECASE)
    return bool(is_named_so) or root in words("libraries on keras 2")


@stop_at_unknown_names.also(calls={"tensorflow.lite.TFLiteConverter.from_keras_model"})
def stop_at_other_lite_models(call: Call, module: Module) -> Iterator[Finding]:
    model, words = call.argument(0, "model"), family_of(module).words
    if not model or Kind.INSTANCE in module.kinds_of(model) or words & _NOT_FOR_LITE:
        message = "TensorFlow Lite gets other operations from this model: `export` it first"
        yield module.manual(call.node, message)


@stop_at_unknown_names.also(nodes={ast.Attribute})
def stop_at_hidden_names(node: ast.Attribute, module: Module) -> Iterator[Finding]:
    """No step has seen a name whose module comes out of a tuple, an attribute or a parameter."""
    if node.attr in _of_layers_and_backend() and not module.name_of(node):
        if isinstance(node.value, ast.Name) or attribute_of_self(node.value):
            names = (it.name for it in module.values_of(node.value) if it.kind is Kind.NAME)
            if home := next((it for it in names if it in _WATCHED), ""):
                yield module.manual(node, f"this is part of `{home}`: import that by its name")


@cache
def _of_layers_and_backend() -> frozenset[str]:
    layers, backend = (modules_of(Api.V1)[it] for it in _WATCHED)
    return layers | (backend - modules_of(Api.KERAS3)["keras.backend"])
