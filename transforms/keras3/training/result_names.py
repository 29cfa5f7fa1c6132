import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Fix, Kind, Module, rule

from .._classes import methods_of
from ._arguments import passed_to
from ._program import EVALUATING, TRAINING, program_of
from ._receivers import bases_of_class

_SHOW_THE_ORDER = ("keys", "items", "values")


@rule("result-names", nodes={ast.Module})
def keep_names_and_order(_: ast.Module, module: Module) -> Iterator[Finding]:
    """`metrics_names` names each metric, and logs that are used whole keep their order."""
    for node in module.attributes_named("metrics_names"):
        if isinstance(node.ctx, ast.Load) and "metrics_names" not in program_of(module).members:
            if getattr(module.parent(node), "attr", "") in ("append", "extend"):
                yield module.manual(node, "`metrics_names` is computed now. Add a `Metric` instead")
            else:
                program = program_of(module)
                had_all = program.is_on_tensorflow_1 or "load_model" in program.words
                is_early = had_all and not _has_run(node, module)
                fix = _as_function(node, "compiled_names" if is_early else node.attr, module)
                yield module.safe(node, "`metrics_names` no longer names each metric", fix)
    for node in module.attributes_named("history"):
        program = program_of(module)
        is_of_fit = not {"fit", "fit_generator"}.isdisjoint(program.words)
        is_open = module.kind_of(node.value) is not Kind.INSTANCE and not module.name_of(node)
        if is_of_fit and is_open and any(_shows_order(it, module) for it in module.uses_of(node)):
            further = "validation_first=True" if program.standalone else ""
            yield module.safe(
                node, "a history is now sorted", _as_function(node, node.attr, module, further)
            )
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


def _has_run(node: ast.Attribute, module: Module) -> bool:
    """Whether an earlier statement of the same block runs the model, with no `compile` since."""
    statement, model = module.statement_of(node), module.text_of(node.value)
    block = module.block_of(statement)
    for earlier in reversed(block[: block.index(statement)]):
        text = module.text_of(earlier)
        if "compile(" in text or "load_model(" in text:
            return False
        if isinstance(value := getattr(earlier, "value", None), ast.Call):
            call = module.call(value)
            if call.method in TRAINING | EVALUATING and module.text_of(call.receiver) == model:
                return True
    return False


@keep_names_and_order.also(nodes={ast.ClassDef})
def keep_the_order_of_logs(node: ast.ClassDef, module: Module) -> Iterator[Finding]:
    if not any(it.startswith("keras.callbacks.") for it in bases_of_class(node, module)):
        return
    further = "validation_first=True" if program_of(module).standalone else ""
    for name, hook in methods_of(node).items():
        if name.startswith("on_") and name.endswith("_end") and hook.args.args[1:]:
            model = f"{hook.args.args[0].arg}.model"
            for use in module.variables_named(hook.args.args[-1].arg, hook):
                if _shows_order(use, module):
                    fix = passed_to(use, "results.in_order", module, model, further)
                    yield module.safe(use, "the logs are now sorted", fix)


@keep_names_and_order.also(methods={"evaluate", "train_on_batch", "test_on_batch"})
def keep_the_order_of_results(call: Call, module: Module) -> Iterator[Finding]:
    if call.keyword("return_dict") and isinstance(call.receiver, ast.Name):
        if any(_shows_order(it, module) for it in module.uses_of(call.node)):
            fix = passed_to(call.node, "results.in_order", module, call.receiver.id)
            yield module.safe(call.node, "the results are now sorted", fix)


def _as_function(node: ast.Attribute, helper: str, module: Module, *further: str) -> Fix:
    end = module.tree.outer_span(node.value)[1]
    fix = passed_to(node.value, f"results.{helper}", module, *further)
    return Fix.of(fix, module.replace((end, module.tree.end(node)), ""))
