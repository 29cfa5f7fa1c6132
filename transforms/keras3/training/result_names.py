import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Fix, Kind, Module, rule

from ._arguments import passed_to
from ._program import program_of

_SHOW_THE_ORDER = ("keys", "items", "values")


@rule("result-names", nodes={ast.Module})
def keep_names_and_order(_: ast.Module, module: Module) -> Iterator[Finding]:
    """`metrics_names` names each metric, and a history that is used whole has its old order."""
    for node in module.attributes_named("metrics_names"):
        if isinstance(node.ctx, ast.Load) and "metrics_names" not in program_of(module).members:
            if getattr(module.parent(node), "attr", "") in ("append", "extend"):
                yield module.manual(node, "`metrics_names` is computed now. Add a `Metric` instead")
            else:
                fix = _as_function(node, module)
                yield module.safe(node, "`metrics_names` no longer names each metric", fix)
    for node in module.attributes_named("history"):
        program = program_of(module)
        is_of_fit = not {"fit", "fit_generator"}.isdisjoint(program.words)
        is_open = module.kind_of(node.value) is not Kind.INSTANCE and not module.name_of(node)
        if is_of_fit and is_open and any(_shows_order(it, module) for it in module.uses_of(node)):
            further = "validation_first=True" if program.standalone else ""
            yield module.safe(node, "a history is now sorted", _as_function(node, module, further))
    for node in module.attributes_named("metrics"):
        if module.kind_of(node.value) is Kind.MODEL:
            advice = "Keep the metric objects yourself, or call `get_metrics_result`"
            yield module.manual(node, f"`metrics` holds other objects now. {advice}")


def _shows_order(use: ast.AST, module: Module) -> bool:
    match module.parent(use):
        case ast.Attribute(attr=name):
            return name in _SHOW_THE_ORDER
        case ast.Call(func=callee) if callee is not use:
            name = getattr(callee, "attr", None) or getattr(callee, "id", "")
            return name in ("print", "list", "DataFrame", "from_dict", "dump", "dumps", "str")
        case ast.For() | ast.comprehension():
            return True
    return False


def _as_function(node: ast.Attribute, module: Module, *further: str) -> Fix:
    end = module.tree.outer_span(node.value)[1]
    fix = passed_to(node.value, f"results.{node.attr}", module, *further)
    return Fix.of(fix, module.replace((end, module.tree.end(node)), ""))
