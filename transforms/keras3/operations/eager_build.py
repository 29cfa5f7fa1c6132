import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Kind, Module, rule

from .._classes import is_layer_class, methods_of, stores_in, with_helpers
from .._spelling import from_root
from .._values import kinds_of
from ._variables import is_weight


@rule("eager-build", nodes={ast.ClassDef})
def build_outside_the_trace(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """A `build` that keeps a tensor runs under `tf.init_scope`, as every `build` of Keras 2 did.

    Keras 3 builds an inner layer while it traces the outer one, and the tensor would be lost.
    """
    build = methods_of(class_).get("build")
    if build is None or not is_layer_class(module, class_):
        return
    stores = (it for method in with_helpers(class_, "build") for _, it in stores_in(method))
    if any(_is_tensor(it.value, module) for it in stores):
        text, fix = from_root(module, "tensorflow.init_scope", class_)
        message = "this keeps a tensor, which has to outlive the trace"
        yield module.safe(build, message, module.lines_before(build, f"@{text}()"), fix)


def _is_tensor(node: ast.expr, module: Module) -> bool:
    if isinstance(node, ast.Call) and is_weight(call := module.call(node), module):
        value = call.argument(0, "initial_value") or call.argument(0, "value")
        is_plain = {Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.ARRAY, Kind.LIST}.issuperset
        if value is None:
            return False
        made_here = any(
            isinstance(it, ast.Call | ast.Name)
            for it in ast.walk(value)
            if getattr(it, "id", "") != "self"
        )
        return made_here and not is_plain(kinds_of(module, value))
    return Kind.TENSOR in module.kinds_of(node)
