import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule
from tfcodemod.names.dotted import last_part

from .._tables import changes, signature

_OF_ANY_LAYER = {"name", "dtype", "trainable", "autocast", "activity_regularizer"}
_VARIANT = re.compile(r"(Ghost)?BatchNormalization\w*")
_OF_A_FIRST_LAYER = {"input_shape", "input_dim"}


@rule("keras2-argument", calls={"keras", "tf_legacy.keras_layers", "tf_legacy.keras_masks"})
def stop_at_unknown_arguments(call: Call, module: Module) -> Iterator[Finding]:
    """An argument that Keras 3 does not take stops the program."""
    taken = signature(_VARIANT.sub("BatchNormalization", call.name))
    if taken is None:
        return
    name = last_part(call.name)
    known = {*taken.defaults, *changes("further keywords").get(name, "").split()}
    is_layer = call.name.startswith("keras.layers.")
    if taken.takes_any and not is_layer and name not in changes("further keywords"):
        return
    if taken.takes_any and is_layer:
        known |= _OF_ANY_LAYER | _OF_A_FIRST_LAYER
    for keyword in call.node.keywords:
        if keyword.arg and keyword.arg not in known:
            message = f"Keras 3's `{name}` takes no `{keyword.arg}`. Do without it"
            yield module.manual(keyword, message)
    if len(call.node.args) > len(taken.positional) and not taken.takes_more:
        yield module.manual(call.node, f"Keras 3's `{name}` takes fewer arguments. Name them")
