import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Module, rule, use_support

from ..training._arguments import as_function
from ..training._program import program_of
from ..training._receivers import is_model, is_optimizer, may_be_on_model

_MESSAGE = "nested layers' weights are in another order"
_BY_PLACE = {"enumerate", "zip"}


@rule("weight-order", methods={"get_weights", "set_weights"})
def keep_the_order(call: Call, module: Module) -> Iterator[Finding]:
    """`weights`, `get_weights` and `set_weights` keep their order where layers hold layers.

    A layer had its trainable weights first, and a model its layers' weights before its own.
    """
    if not may_be_on_model(call, module) or is_optimizer(call.receiver, module):
        return
    values = module.values_of(call.receiver)
    if all(it.kind is Kind.LAYER and it.name.startswith("keras.") for it in values):
        if not any(it.name.endswith("TimeDistributed") for it in values):
            return
    if _has_another_order(module) and not _only_copies(call, module):
        prefix = "standalone_" if program_of(module).standalone else ""
        fix = as_function(call, f"nested_weights.{prefix}{call.method}", module)
        yield module.safe(call.attribute, _MESSAGE, fix)


@keep_the_order.also(nodes={ast.Module})
def list_in_order(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Every list or none, since one may be paired with another."""
    program = program_of(module)
    for node in (*module.attributes_named("weights"), *module.attributes_named("variables")):
        if _BY_PLACE.isdisjoint(program.words) or not _is_a_models(node, module):
            continue
        if _has_another_order(module) and not _is_counted(node, module):
            prefix = "standalone_" if program.standalone else ""
            text, fix = use_support(module, f"nested_weights.{prefix}weights", node)
            edit = module.replace(node, f"{text}({module.text_of(node.value)})")
            yield module.safe(node, _MESSAGE, edit, fix)


def _is_a_models(node: ast.Attribute, module: Module) -> bool:
    if not isinstance(node.ctx, ast.Load) or module.name_of(node) or module.call_of(node):
        return False
    values = module.values_of(node.value)
    is_open = node.attr == "weights" and node.attr not in program_of(module).stores
    return any(is_model(it, module) or (is_open and it.kind is Kind.UNKNOWN) for it in values)


def _is_counted(node: ast.expr, module: Module) -> bool:
    user = module.parent(node)
    return isinstance(user, ast.Call) and module.call(user).name == "builtins.len"


def _has_another_order(module: Module) -> bool:
    program = program_of(module)
    members = [
        {*module.inference.class_(it)["members"]}
        for base in ("Layer", "Model")
        for it in program.subclasses(base, module)
    ]
    has_frozen = "BatchNormalization" in program.words or "trainable" in program.keywords
    models = sum(1 for name in ("Model", "Sequential") for _ in program.sites(name, module))
    is_nested = members or "TimeDistributed" in program.words or (program.standalone and models > 1)
    if not {"SpectralNormalization", "WeightNormalization"}.isdisjoint(program.words):
        return True
    has_own = not {"add_weight", "Variable"}.isdisjoint(program.words)
    return bool(has_frozen and is_nested) or (has_own and any(program.subclasses("Model", module)))


def _only_copies(call: Call, module: Module) -> bool:
    """`a.set_weights(b.get_weights())` is right in any order."""
    outer = call.node if call.method == "set_weights" else module.parent(call.node)
    match outer:
        case ast.Call(ast.Attribute(attr="set_weights"), [ast.Call(ast.Attribute(attr=inner))]):
            return inner == "get_weights"
    return False
