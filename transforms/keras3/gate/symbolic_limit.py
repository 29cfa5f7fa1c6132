import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.values.containers import parts_of
from tfcodemod.api import Call, Finding, Kind, Module, rule
from tfcodemod.names.dotted import last_part

from .._arguments import given, literal
from .._classes import is_on_layer, layer_method_around
from .._origin import family_of
from .._values import SYMBOLIC, is_an_input, traces_of, values_of
from ..operations._places import places_of

_CONCRETE = {Kind.TENSOR, Kind.VARIABLE}
_REBUILT = re.compile(r"applications\..*MobileNetV3")
_Function = ast.FunctionDef | ast.Lambda


@rule("symbolic-limit", nodes={ast.FunctionDef, ast.Lambda})
def stop_at_captured_tensors(function: _Function, module: Module) -> Iterator[Finding]:
    """A loss or a `Lambda` that reads a symbolic tensor from outside stops the program.

    So does a layer's number, in a model whose operations were layers and no longer are.
    """
    body = function.body if isinstance(function.body, list) else [function.body]
    if not places_of(module).is_in_model(body[0]):
        return
    scope = module.scope_of(body[0])
    nodes = [it for part in body for it in ast.walk(part)]
    own = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    own.update(scope.local_names)  # These lack the variables of comprehensions.
    for node in nodes:
        is_free = isinstance(node, ast.Name) and node.id not in own
        if (is_free and module.scope_of(node) is scope) or _is_kept_on_self(node, function, module):
            if _is_symbolic(node, module) and not _needs_no_value(node, module):
                yield module.manual(
                    node,
                    "this tensor now has no value here: pass it to a layer, and `add_loss` there",
                )


def _is_symbolic(node: ast.AST, module: Module) -> bool:
    return SYMBOLIC in values_of(module, node) or is_an_input(node, module)


def _is_kept_on_self(node: ast.AST, function: _Function, module: Module) -> bool:
    is_loss = any(it.arg == "y_pred" for it in function.args.args) or (
        isinstance(function, ast.FunctionDef) and not layer_method_around(module, node)
    )
    return is_loss and isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)


def _needs_no_value(node: ast.AST, module: Module) -> bool:
    return getattr(module.parent(node), "attr", "") in ("shape", "dtype", "latest")


@stop_at_captured_tensors.also(nodes={ast.Module})
def stop_at_counted_layers(_: ast.Module, module: Module) -> Iterator[Finding]:
    for node in module.attributes_named("layers"):
        parent = module.parent(node)
        if isinstance(parent, ast.Subscript) and literal(parent.slice) != 0:
            is_rebuilt = any(_REBUILT.search(it.name) for it in module.values_of(node.value))
            if is_rebuilt or any(_has_operations(it, module) for it in _makers(node.value, module)):
                yield module.manual(
                    parent, "operations between layers no longer count as layers: use `get_layer`"
                )


def _makers(model: ast.expr, module: Module) -> Iterator[ast.AST]:
    """The functions of this module that make a functional model."""
    lines = {
        site.line
        for it in module.values_of(model)
        if (site := module.inference.site_of(it)) and site.path == module.path
    }
    return (module.scope_of(it).node for it in module.calls_named("Model") if it.lineno in lines)


def _has_operations(maker: ast.AST, module: Module) -> bool:
    for node in ast.walk(maker):
        name = module.name_of(node.func) if isinstance(node, ast.Call) else ""
        if isinstance(node, ast.BinOp) and SYMBOLIC in values_of(module, node):
            return True
        is_operation = name.startswith("keras.ops.") or name.endswith(".preprocess_input")
        if isinstance(node, ast.Call) and is_operation and node.args:
            if SYMBOLIC in traces_of(module, node.args[0]):
                return True
    return False


@stop_at_captured_tensors.also(nodes={ast.Call})
def stop_at_empty_outputs(node: ast.Call, module: Module) -> Iterator[Finding]:
    inference = module.inference
    layers = (it for it in module.values_of(node.func) if it.kind is Kind.INSTANCE)
    methods = [at for it in layers for at in inference.attribute(it, "call", module.path)]
    if methods and node.args and is_on_layer(node.func, module):
        parts = (it for one in inference.results(methods) for it in parts_of(inference, one) or ())
        has_none = any({one.kind for one in inference.values(it)} == {Kind.NONE} for it in parts)
        if has_none and places_of(module).is_surely_symbolic(node.args[0]):
            yield module.manual(node, "a layer of a functional model can no longer give a `None`")


@stop_at_captured_tensors.also(calls={"keras.layers", "keras.Input"})
def stop_at_other_graphs(call: Call, module: Module) -> Iterator[Finding]:
    name = last_part(call.name)
    if name == "Input" and (tensor := given(call, "tensor")) and literal(tensor) is not None:
        if not isinstance(tensor, ast.Name) or module.kinds_of(tensor) & _CONCRETE:
            yield module.manual(call.node, "an `Input` no longer holds a tensor: pass it as data")
    elif name == "Input" and literal(given(call, "ragged")):
        yield module.manual(call.node, "few layers of Keras 3 take ragged tensors: pad them")
    elif family_of(module).standalone:
        if name == "ActivityRegularization":
            yield module.manual(call.node, "Keras 3 divides this loss by the size of the batch")
        elif literal(given(call, "interpolation")) not in (None, "nearest"):
            yield module.manual(
                call.node, "Keras 3 places the pixels by their centres, and not by their corners"
            )
