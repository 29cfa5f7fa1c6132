import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Finding, Kind, Module, rule

from .._classes import is_layer_class, is_on_layer, with_helpers
from .._origin import family_of
from ._places import places_of

_BUILDS_BY_TRACING = re.compile(
    r"(fit|evaluate|predict)(_\w+)?|\w+_on_batch|Input|Sequential|build|RNN|TimeDistributed"
)
_MESSAGE = "Keras 3 first traces a layer with stand-ins for its weights, and this would keep them"


@rule("traced-call", nodes={ast.FunctionDef})
def leave_the_tracing_to_keras(function: ast.FunctionDef, module: Module) -> Iterator[Finding]:
    """`@tf.function` goes from a layer's `call`, where Keras builds the layer by tracing it.

    The first trace would stay in use, and compute with the initial weights for good.
    """
    marks = [
        it
        for it in function.decorator_list
        if module.name_of(getattr(it, "func", it)) == "tensorflow.function"
    ]
    if not (marks and _is_part_of_call(function, module)):
        return
    family = family_of(module)
    if not (family.has_no_script or any(map(_BUILDS_BY_TRACING.fullmatch, family.words))):
        return
    for decorator in marks:
        if "get_concrete_function" in family.words:
            yield module.manual(decorator, f"{_MESSAGE}: trace a function that calls the layer")
        else:
            start = module.tree.line_start(module.tree.start(decorator))
            end = module.text.index("\n", module.tree.end(decorator)) + 1
            remark = re.search("#.*", module.text[module.tree.end(decorator) : end])
            kept = f"{module.indent_of(function)}{remark[0]}\n" if remark else ""
            yield module.safe(decorator, _MESSAGE, module.replace((start, end), kept))


def _is_part_of_call(function: ast.FunctionDef, module: Module) -> bool:
    owner = module.parent(function)
    if isinstance(owner, ast.ClassDef):
        return is_layer_class(module, owner) and function in with_helpers(owner, "call")
    names = (it for it in ast.walk(function) if isinstance(it, ast.Name))
    reads_weights = any(
        is_on_layer(it, module) or module.is_kind(it, Kind.VARIABLE) for it in names
    )
    return reads_weights and places_of(module).is_in_model(function.body[0])
