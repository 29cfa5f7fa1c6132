import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.kinds import Kind, Values
from tfcodemod.api import Call, Finding, Module, rule

from ..training._arguments import as_function, passed_to
from ..training._program import program_of
from ..training._receivers import is_optimizer, keras_part, may_be_on_model, may_be_own_method

_MESSAGE = "an optimizer now serves only the variables of its first step"
_REPEATS = ast.For | ast.While | ast.comprehension


@rule("shared-optimizer", methods={"compile"})
def share_between_models(call: Call, module: Module) -> Iterator[Finding]:
    """An optimizer that serves several models, or sets of variables, gets a copy for each.

    The copies share the rate and the count of steps.
    """
    given = call.argument(0, "optimizer")
    if given is None or not may_be_on_model(call, module) or may_be_own_method(call, module):
        return
    if isinstance(given, ast.Constant | ast.Call) or module.kind_of(given) is Kind.STRING:
        return
    program, makers = program_of(module), _makers(module.values_of(given))
    others = (site.argument(0, "optimizer") for site in program.sites("compile", module))
    if makers:
        is_shared = sum(not makers.isdisjoint(_makers(values)) for values in others) > 1
        is_shared = is_shared or runs_more_often(call.node, given, module)
    else:
        calls = (module.call(it).argument(0, "optimizer") for it in module.calls_named("compile"))
        is_shared = [module.text_of(it) for it in calls if it].count(module.text_of(given)) > 1
    if is_shared and program.trains:
        afresh = "afresh=True" if program.standalone else ""
        yield module.safe(given, _MESSAGE, passed_to(given, "sharing.share", module, afresh))


def _makers(values: Values) -> set[Ref | None]:
    made = (it for it in values if it.kind is Kind.OBJECT)
    return {it.at for it in made if keras_part(it.name).startswith("keras.optimizers.")}


def runs_more_often(use: ast.Call, given: ast.expr, module: Module) -> bool:
    """Whether a loop or a function is around the use, and not around what makes the optimizer."""
    definitions = module.definitions.defining(given) if isinstance(given, ast.Name) else []
    for above in module.ancestors(use):
        is_inside = [above is it or above in module.ancestors(it) for it in definitions]
        is_parameter = isinstance(above, ast.FunctionDef) and above in definitions
        if is_inside and all(is_inside) and not is_parameter:
            return False
        if isinstance(above, _REPEATS):
            return True
        if isinstance(above, ast.FunctionDef):
            calls = module.calls_named(above.name)
            loops = (up for it in calls for up in module.ancestors(it) if isinstance(up, _REPEATS))
            return len(calls) != 1 or any(loops)
    return False


@share_between_models.also(methods={"apply_gradients"})
def share_between_variables(call: Call, module: Module) -> Iterator[Finding]:
    program = program_of(module)
    is_legacy = "legacy" in program.words or program.is_on_tensorflow_1
    if not (is_legacy and is_optimizer(call.receiver, module) and call.node.args):
        return
    alike = (
        node
        for node in module.calls_named("apply_gradients")
        if isinstance(node.func, ast.Attribute) and node.args
        if module.text_of(node.func.value) == module.text_of(call.receiver)
    )
    if len({module.text_of(node.args[0]) for node in alike}) > 1 or _is_given_others(call, module):
        yield module.safe(call.node, _MESSAGE, as_function(call, "sharing.apply_gradients", module))


def _is_given_others(call: Call, module: Module) -> bool:
    """Whether the callers of the function around it choose the variables, and not the optimizer."""
    function = module.scope_of(call.node).node
    if not isinstance(function, ast.FunctionDef):
        return False
    names = [it.arg for it in function.args.args if it.arg != "self"]
    callers = list(map(module.call, module.calls_named(function.name)))
    varying = {
        name
        for place, name in enumerate(names)
        if len({module.text_of(it) for one in callers if (it := one.argument(place, name))}) > 1
    }
    match call.node.args[0]:
        case ast.Call(ast.Name("zip"), [_, variables]) | ast.List([ast.Tuple([_, variables])]):
            made = module.definitions.defining(variables) if isinstance(variables, ast.Name) else ()
            parts = [variables, *(it.value for it in made if isinstance(it, ast.Assign))]
            return bool(varying & _names_in(*parts)) and not varying & _names_in(call.receiver)
    return False


def _names_in(*parts: ast.expr) -> set[str]:
    return {it.id for part in parts for it in ast.walk(part) if isinstance(it, ast.Name)}
