import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Module, rule

from ..training._arguments import as_function
from ..training._program import program_of
from ..training._receivers import is_optimizer, may_be_on_model


@rule("weight-order", methods={"get_weights", "set_weights"})
def keep_the_order(call: Call, module: Module) -> Iterator[Finding]:
    """`get_weights` and `set_weights` keep their order where layers hold layers.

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
        yield module.safe(call.attribute, "nested layers' weights are in another order", fix)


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
    has_own = not {"add_weight", "Variable"}.isdisjoint(program.words)
    return bool(has_frozen and is_nested) or (has_own and any(program.subclasses("Model", module)))


def _only_copies(call: Call, module: Module) -> bool:
    """`a.set_weights(b.get_weights())` is right in any order."""
    outer = call.node if call.method == "set_weights" else module.parent(call.node)
    match outer:
        case ast.Call(ast.Attribute(attr="set_weights"), [ast.Call(ast.Attribute(attr=inner))]):
            return inner == "get_weights"
    return False
