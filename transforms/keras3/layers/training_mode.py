import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Finding, Kind, Module, rule

from .._arguments import literal
from .._classes import is_layer_class, is_model_class, is_on_layer, methods_of, with_helpers
from .._origin import family_of
from ..training._arguments import with_parameter

_HAS_A_MODE = re.compile(
    r"Dropout|(Batch|Spectral)Normalization|Gaussian[ND]|^Random[A-Z]|StochasticDepth|^applications$"
    r"|^(load_model|model_from_json|training|(recurrent_)?dropout)$"
)
_HAS_NO_MODE = re.compile(
    r"\.(Dense|\w*Conv\dD\w*|\w*Pool\w*|Flatten|Reshape|Activation|\w*ReLU|Softmax|Embedding|Add"
    r"|Concatenate|UpSampling\dD|ZeroPadding\dD|LayerNormalization)$"
)
_RUNS_IT = re.compile(r"(fit|evaluate|predict)(_generator|_arrays)?$|\w+_on_batch$")


@rule("training-mode", nodes={ast.ClassDef})
def take_the_mode(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """A model's `call` takes `training`, and passes a default of `True` on to its layers.

    Otherwise their dropout and batch normalisation would run as in inference, even under `fit`.
    """
    call = methods_of(class_).get("call")
    if not (call and is_layer_class(module, class_)):
        return
    given = [*call.args.posonlyargs, *call.args.args, *call.args.kwonlyargs]
    if "training" in (it.arg for it in given):
        if _trains_by_default(call.args) and _has_modes(module):
            yield from _passed_on(class_, call, module)
        return
    keys = [it for it in ast.walk(call) if isinstance(it, ast.Constant) and it.value == "training"]
    if keys and call.args.kwarg:
        yield module.manual(keys[0], "Keras 3 passes `training` only to a parameter of that name")
    elif _is_run_by_mode(class_, module):
        message = "Keras 3 tells the layers inside that it trains only if `call` takes `training`"
        if module.variables_named("training", call):
            yield module.manual(call.args.args[0], f"{message}: add that parameter")
        else:
            added = with_parameter(call, "training=None", module)
            yield module.safe(call.args.args[0], message, added)


def _is_run_by_mode(class_: ast.ClassDef, module: Module) -> bool:
    if not is_model_class(module, class_):
        return False
    family = family_of(module)
    return _has_modes(module) and (family.has_no_script or any(map(_RUNS_IT.match, family.words)))


def _has_modes(module: Module) -> bool:
    family = family_of(module)
    return any(map(_HAS_A_MODE.search, family.words | family.keywords))


def _trains_by_default(given: ast.arguments) -> bool:
    pairs = [
        *zip(given.args[::-1], given.defaults[::-1], strict=False),
        *zip(given.kwonlyargs, given.kw_defaults, strict=True),
    ]
    return any(it.arg == "training" and literal(default) is True for it, default in pairs)


def _passed_on(class_: ast.ClassDef, call: ast.FunctionDef, module: Module) -> Iterator[Finding]:
    message = "Keras 3 keeps the default of `training` from the layers inside"
    for method in with_helpers(class_, "call"):
        for node in (it for it in ast.walk(method) if isinstance(it, ast.Call)):
            is_told = module.call(node).keyword("training") or any(
                getattr(it, "id", "") == "training" for it in node.args
            )
            if not is_told and _may_have_a_mode(node.func, module):
                if method is call and not module.call(node).has_hidden_arguments:
                    yield module.safe(node, message, module.add_argument(node, "training=training"))
                else:
                    yield module.manual(node, f"{message}: pass it on")


def _may_have_a_mode(callee: ast.expr, module: Module) -> bool:
    values = module.values_of(callee)
    is_plain = all(it.kind is Kind.LAYER and _HAS_NO_MODE.search(it.name) for it in values)
    return is_on_layer(callee, module) and not is_plain
