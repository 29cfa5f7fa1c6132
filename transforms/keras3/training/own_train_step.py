import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule
from tfcodemod.names.dotted import last_part

from .._classes import methods_of
from ._arguments import as_function, heading, passed_to
from ._program import program_of
from ._receivers import bases_of_class

_OTHER_HOOKS = (
    "compute_loss compute_metrics make_train_function make_test_function make_predict_function"
).split()
_OWN_LOGS = """

@property
def metrics(self):
    # Without the "loss" that Keras 3 tracks: it would stay 0, and replace the step's own.
    return super().metrics[self.compiled :]"""


@rule("own-train-step", nodes={ast.ClassDef})
def update_steps(node: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """An own `train_step` or `test_step` logs what it did.

    `compiled_loss` and `compute_loss` no longer log the loss, and `compiled_metrics` feeds
    predictions to it.
    """
    if {"Model", "Sequential"}.isdisjoint(map(last_part, bases_of_class(node, module))):
        return
    methods = methods_of(node)
    for name in methods.keys() & _OTHER_HOOKS:
        message = f"`{name}` is called and logged in another way now. Write a `train_step`"
        yield module.manual(heading(methods[name], module), message)
    steps = [methods[name] for name in ("train_step", "test_step") if name in methods]
    parts = [part for step in steps for part in ast.walk(step)]
    for part in parts:
        yield from _of_step(part, module)
    names = {part.attr for part in parts if isinstance(part, ast.Attribute)}
    logs_it = names & {"compiled_loss", "compute_loss", "train_step", "test_step"}
    has_key = any(isinstance(it, ast.Constant) and it.value == "loss" for it in parts)
    shows_it = has_key or "metrics" in names
    if steps and shows_it and not logs_it and "metrics" not in methods:
        program = program_of(module)
        evaluates = "evaluate" in program.words or "validation_data" in program.keywords
        if len(steps) == 1 and (evaluates if "train_step" in methods else program.trains):
            if has_key or "test_step" in methods:
                message = 'Keras 3 logs a "loss" of its own. Write both steps'
                yield module.manual(heading(steps[0], module), message)
        elif (end := module.end_of_line(steps[-1])) is not None:
            indent, inner = module.indent_of(steps[-1]), module.indent_of(steps[-1].body[0])
            lines = _OWN_LOGS.replace("\n    ", "\n\0").replace("\n@", f"\n{indent}@")
            text = lines.replace("\ndef", f"\n{indent}def").replace("\0", inner)
            message = 'Keras 3 logs a "loss" of its own'
            yield module.safe(heading(steps[-1], module), message, module.insert(end, text))


def _of_step(node: ast.AST, module: Module) -> Iterator[Finding]:
    match node:
        case ast.DictComp(
            ast.Attribute(attr="name"),
            ast.Call(ast.Attribute(attr="result")),
            [ast.comprehension(iter=ast.Attribute(ast.Name("self"), "metrics"), ifs=[])],
        ):
            fix = module.replace(node, "self.get_metrics_result()")
            yield module.safe(node, "the compiled metrics now have one result between them", fix)
        case ast.Call(ast.Attribute(ast.Name("self"), "compute_loss")):
            if outputs := module.call(node).argument(2, "y_pred"):
                log = passed_to(node, "own_steps.logged", module, "self", module.text_of(outputs))
                yield module.safe(node, "`compute_loss` no longer logs the loss", log)
        case ast.For(iter=ast.Attribute(ast.Name("self"), "metrics")):
            if "compiled_metrics" in module.text:
                message = "`metrics` is laid out in another way now. Call `get_metrics_result`"
                yield module.manual(node.iter, message)


@update_steps.also(methods={"compiled_loss"})
def log_the_loss(call: Call, module: Module) -> Iterator[Finding]:
    fix = as_function(call, "own_steps.compiled_loss", module)
    yield module.safe(call.attribute, "`compiled_loss` no longer logs the loss", fix)


@update_steps.also(nodes={ast.Module})
def update_the_metrics(_: ast.Module, module: Module) -> Iterator[Finding]:
    for node in module.attributes_named("compiled_metrics"):
        member = module.parents[node]
        call = module.call_of(member)
        if call and call.method == "update_state" and not call.keyword("y_true"):
            opening = module.text.index("(", module.tree.end(member)) + 1
            span = module.tree.end(node) - len(node.attr), opening
            fix = module.replace(span, "compute_metrics(None, ")
            yield module.safe(node, "`compiled_metrics` is now `compute_metrics`", fix)
        else:
            yield module.manual(node, "`compiled_metrics` is gone. Call `compute_metrics`")
    for node in module.attributes_named("compiled_loss"):
        if not module.call_of(node):
            yield module.manual(node, "`compiled_loss` is gone. Call `compute_loss`")
