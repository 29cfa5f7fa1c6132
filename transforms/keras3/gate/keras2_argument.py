import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from ...compat.copying._support_sources import is_helper_module, signature_of
from .._arguments import given, literal
from .._classes import is_on_layer, makes_layer, takes_keyword
from .._tables import changes, signature

_OF_ANY_LAYER = {"name", "dtype", "trainable", "autocast", "activity_regularizer"}
_PASSED_ON = {"batch_input_shape", "batch_size", "dynamic", "constants", "dtype", "inputs"}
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


@stop_at_unknown_arguments.also(calls={SUPPORT_PACKAGE})
def stop_at_what_a_helper_lacks(call: Call, module: Module) -> Iterator[Finding]:
    match call.reference.name.split(".") if call.reference else ():
        case [_, file, member] if is_helper_module(file):
            taken = signature_of(file, member).keywords
            for keyword in call.node.keywords if taken is not None else ():
                if keyword.arg and keyword.arg not in (taken or ()):
                    message = f"`{member}` takes no `{keyword.arg}` now. Do without it"
                    yield module.manual(keyword, message)


@stop_at_unknown_arguments.also(nodes={ast.keyword})
def stop_at_old_keywords(keyword: ast.keyword, module: Module) -> Iterator[Finding]:
    """Those that reach Keras through a layer of the program's own, or through a method."""
    call = module.parent(keyword)
    if keyword.arg not in _PASSED_ON or not isinstance(call, ast.Call):
        return
    if keyword.arg in ("dtype", "inputs"):
        is_lost = module.call(call).method == "get_initial_state"
    elif keyword.arg == "constants":
        is_lost = is_on_layer(call.func, module)
    else:
        is_own = makes_layer(module, call) and not module.name_of(call.func)
        is_lost = is_own and not takes_keyword(module, call, keyword.arg or "")
    if is_lost:
        yield module.manual(keyword, f"Keras 3 takes no `{keyword.arg}` here. Do without it")


@stop_at_unknown_arguments.also(calls={"keras.layers.GaussianNoise"})
def stop_at_strong_noise(call: Call, module: Module) -> Iterator[Finding]:
    node = given(call, "stddev")
    if node and isinstance(size := module.literal_of(node), int | float) and size > 1:
        yield module.manual(node, "Keras 3 takes no `stddev` above 1: scale the input around it")


@stop_at_unknown_arguments.also(calls={"keras.layers.deserialize"})
def stop_at_homeless_classes(call: Call, module: Module) -> Iterator[Finding]:
    config = call.argument(0, "config")
    if isinstance(config, ast.Dict) and "module" not in map(literal, config.keys):
        yield module.manual(config, 'Keras 3 needs a further item: `"module": "keras.layers"`')
