import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Reference, rule, use_support
from tfcodemod.names.dotted import last_part

from .._classes import methods_of
from ._arguments import Arguments, heading, lines_at_start
from ._program import program_of
from ._receivers import bases_of_class, is_of_kind

_REDUCTIONS = {
    "AUTO": "sum_over_batch_size",
    "NONE": "none",
    "SUM": "sum",
    "SUM_OVER_BATCH_SIZE": "sum_over_batch_size",
}
_RESET = "`reset_states` is now `reset_state`"


@rule("own-objectives", nodes={ast.ClassDef})
def update_subclass(node: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """A subclass of `Loss` or `Metric` fits flat labels to the output, as `compile` did for it.

    Reductions are given by name, and `reset_states` is `reset_state`.
    """
    bases, methods = bases_of_class(node, module), methods_of(node)
    is_loss = any(base.startswith("keras.losses.") for base in bases)
    if not (is_loss or any(base.startswith("keras.metrics.") for base in bases)):
        return
    if (old := methods.get("reset_states")) and "reset_state" not in methods:
        name = heading(old, module)
        yield module.safe(name, _RESET, module.replace(name, "reset_state"))
    method = methods.get("call" if is_loss else "update_state")
    names = [it.arg for it in method.args.args[1:3]] if method else []
    if method and len(names) == 2 and "weight" not in names[1] and _is_compiled(node, module):
        text, fix = use_support(module, "label_shapes.fitted", method.body[0])
        line = lines_at_start(method, module, f"{names[0]} = {text}({', '.join(names)})")
        yield module.safe(heading(method, module), "flat labels now stay flat", line, fix)
    if "keras.losses.Loss" in bases and "__init__" in methods:
        for call in map(module.call, module.calls_named("__init__")):
            if call.node.args and methods["__init__"] in module.ancestors(call.node):
                named = Arguments(call, module, "reduction name").fix("")
                yield module.safe(call.node, "`name` now comes before `reduction`", named)
    for constant in ast.walk(node) if is_loss else ():
        if isinstance(constant, ast.Constant) and constant.value == "auto":
            yield _by_name(constant, "AUTO", module)


def _is_compiled(node: ast.ClassDef, module: Module) -> bool:
    program = program_of(module)
    return "compile" in program.words or node.name not in program.words


def _by_name(node: ast.expr, member: str, module: Module) -> Finding:
    fix = module.replace(node, f'"{_REDUCTIONS[member]}"')
    return module.safe(node, "a reduction is now given by name", fix)


@update_subclass.also(references={"keras.losses.Reduction", "tensorflow.losses.Reduction"})
def name_the_reduction(reference: Reference, module: Module) -> Iterator[Finding]:
    if isinstance(reference.node, ast.expr) and last_part(reference.name) in _REDUCTIONS:
        yield _by_name(reference.node, last_part(reference.name), module)


@update_subclass.also(calls={"keras.losses", "tensorflow.losses"})
def name_the_default(call: Call, module: Module) -> Iterator[Finding]:
    given = call.argument(None, "reduction")
    if isinstance(given, ast.Constant) and given.value == "auto":
        yield _by_name(given, "AUTO", module)


@update_subclass.also(methods={"reset_states"})
def reset_the_metric(call: Call, module: Module) -> Iterator[Finding]:
    if is_of_kind(call.receiver, "keras.metrics", module):
        fix = module.rename_attribute(call.attribute, "reset_state")
        yield module.safe(call.attribute, _RESET, fix)
