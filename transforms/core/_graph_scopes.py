"""Where code runs inside a graph of its own, which no tensor may be carried out of."""

import ast
from collections.abc import Callable, Iterator

from tfcodemod.analysis.flow.scopes import FunctionNode
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.analysis.values.kinds import TENSORS
from tfcodemod.api import Era, Kind, Module
from tfcodemod.names.dotted import is_under, last_part

_RUNS_EAGERLY = {"py_function", "py_func", "numpy_function", "from_generator", "run"}
_MOST_FUNCTIONS = 50
Boundary = Callable[[FunctionNode], bool]


def is_surely_eager(module: Module) -> bool:
    facts = module.facts
    if facts.in_graph_mode or facts.is_shared or facts.era is Era.UNKNOWN:
        return False
    return not facts.program_signs & (Sign.GRAPH | Sign.OWN_GRAPH | Sign.HIDDEN_KERAS)


def function_around(module: Module, node: ast.AST) -> FunctionNode | None:
    return next((up for up in module.ancestors(node) if isinstance(up, FunctionNode)), None)


def traced_by(module: Module, node: ast.AST, is_inside: Boundary = lambda _: False) -> str:
    """What traces the function around `node`, or one that calls it, such as "`tf.while_loop`".

    Callers are followed, within the module, as far as a function for which `is_inside` holds.
    """
    functions = [found] if (found := function_around(module, node)) else []
    for function in functions:
        if is_inside(function) or len(functions) > _MOST_FUNCTIONS:
            continue
        if _is_tf_function(module, function):
            return "`tf.function`"
        for mention in _mentions(module, function):
            call = module.call_of(mention)
            tracer = _converted_around(module, call.node) if call else _handed_to(module, mention)
            if tracer:
                return tracer
            caller = function_around(module, mention)
            if call and caller and caller not in functions:
                functions.append(caller)
    return ""


def _is_tf_function(module: Module, function: FunctionNode) -> bool:
    decorators = (getattr(d, "func", d) for d in getattr(function, "decorator_list", ()))
    return any(last_part(module.name_of(d)) in ("function", "defun") for d in decorators)


def _mentions(module: Module, function: FunctionNode) -> Iterator[ast.AST]:
    if isinstance(module.parent(function), ast.ClassDef) and not isinstance(function, ast.Lambda):
        return iter(module.attributes_named(function.name))
    return (use for use in module.uses_of(function) if isinstance(use, ast.expr))


def _handed_to(module: Module, function: ast.AST) -> str:
    taker = module.parent(function)
    while isinstance(taker, ast.keyword | ast.Tuple | ast.List | ast.Dict):
        taker = module.parent(taker)
    if not isinstance(taker, ast.Call):
        return ""
    name = module.name_of(taker.func)
    if name == "functools.partial":
        return next(filter(None, (_handed_to(module, use) for use in module.uses_of(taker))), "")
    if getattr(taker.func, "attr", "") in _RUNS_EAGERLY:
        return ""
    is_transformation = isinstance(taker.func, ast.Attribute) and (
        Kind.DATASET in module.kinds_of(taker.func.value)
    )
    if is_transformation:
        return f"`Dataset.{getattr(taker.func, 'attr', '')}`"
    return module.code(taker.func) if is_under(name, "tensorflow") else ""


def _converted_around(module: Module, call: ast.Call) -> str:
    """AutoGraph makes graph control flow of a loop or branch on a tensor."""
    if module.facts.in_graph_mode:
        return ""
    for above in module.ancestors(call):
        if isinstance(above, FunctionNode):
            break
        if isinstance(above, ast.For | ast.While | ast.If) and function_around(module, above):
            decider = above.iter if isinstance(above, ast.For) else above.test
            if module.kinds_of(decider) & {*TENSORS, Kind.DATASET}:
                return f"the `{type(above).__name__.lower()}` on a tensor on line {above.lineno}"
    return ""
