import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.api import Call, Finding, Kind, Module, Part, rule, use_support

from .._arguments import literal
from .._classes import is_super_call, layer_method_around, methods_of
from .._origin import family_of
from .._spelling import spelled
from .._values import traces_of, values_of

_ONLY_IN_CALL = "Keras 3 takes a loss or a metric only in the `call` of a layer"
_ONLY_READS = r"\.(add_|summary|get_layer|layers|(in|out)put)|, to_file"


@rule("added-loss", methods={"add_loss", "add_metric"})
def add_it_from_a_layer(call: Call, module: Module) -> Iterator[Finding]:
    """`model.add_loss(tensor)` and `add_metric` go into a layer that passes the output through.

    A layer's own `add_metric` becomes a `keras.metrics.Mean`.
    """
    value = call.argument(0, "losses") or call.argument(0, "value")
    if call.name or value is None or call.method in family_of(module).members:
        return
    found = layer_method_around(module, call.node)
    if module.kinds_of(value) & {Kind.FUNCTION, Kind.METHOD} or "partial(" in module.text_of(value):
        yield _as_a_regularizer(call, value, module)
    elif not (found and ast.unparse(call.receiver) == "self"):
        yield from _on_a_model(call, value, module)
    elif found[1].name in ("__init__", "build"):
        yield module.manual(call.node, f"{_ONLY_IN_CALL}: move it there")
    elif call.method == "add_metric":
        yield from _as_a_mean(call, value, found[0], module)
    else:
        if inputs := call.argument(1, "inputs"):
            yield module.safe(
                inputs, "this does nothing", module.remove_argument(call.node, inputs)
            )
        if Kind.FLOAT in module.kinds_of(value):
            text, fix = spelled(module, "keras.ops.convert_to_tensor", value)
            yield module.safe(value, "a loss has to be a tensor", module.pass_to(value, text), fix)


@add_it_from_a_layer.also(methods={"compile"})
def log_the_mean_of_batches(call: Call, module: Module) -> Iterator[Finding]:
    """For a model without targets, all of whose losses are added by its layers."""
    family = family_of(module)
    if call.argument(1, "loss") or "add_loss" not in family.words or "train_step" in family.members:
        return
    adders = map(module.call, module.calls_named("add_loss"))
    if module.era.is_tf1 or any(ast.unparse(it.receiver) != "self" for it in adders if it.method):
        return
    message = "without targets, the logged loss was the mean of the batches, and not of the samples"
    for name in _mentions_of_its_class(call.receiver, module):
        if module.is_modern:
            yield module.remark(name, message)
        else:
            text, fix = use_support(module, "added_losses.ModelOfBatches", name)
            yield module.safe(name, message, module.replace(name, text), fix)


def _mentions_of_its_class(model: ast.expr, module: Module) -> Iterator[ast.expr]:
    """The `keras.Model` that makes it, or that its class derives from."""
    made = {it.at for it in module.values_of(model) if it.at and it.at.path == module.path}
    own = {
        module.inference.class_(it.at)["name"]
        for it in module.values_of(model)
        if it.kind is Kind.INSTANCE and it.at
    }
    calls = module.calls_named("Model")
    names = [it.func for it in calls if Ref(module.path, module.flow.term_of.get(it, 0)) in made]
    names += (base for it in module.nodes(ast.ClassDef) if it.name in own for base in it.bases)
    return (it for it in names if module.name_of(it) in ("keras.Model", "keras.models.Model"))


def _as_a_regularizer(call: Call, function: ast.expr, module: Module) -> Finding:
    """A weight carries it, so the layer has to have one that is trained."""
    family = family_of(module)
    may_be_frozen = "trainable" in family.stores or "trainable" in family.keywords
    if layer_method_around(module, call.node) or may_be_frozen or "Input" not in family.words:
        return module.manual(call.node, f"{_ONLY_IN_CALL}: give the weight a `regularizer`")
    text, fix = use_support(module, "added_losses.attach_function", call.node)
    made = f"{text}({module.text_of(call.receiver)}, {module.text_of(function)})"
    return module.safe(call.node, _ONLY_IN_CALL, module.replace(call.node, made), fix)


def _on_a_model(call: Call, value: ast.expr, module: Module) -> Iterator[Finding]:
    name = call.argument(None, "name") or call.argument(1 if module.era.is_tf1 else None)
    is_metric = call.method == "add_metric"
    name = name or (call.argument(1) if is_metric else None)
    if not (call.is_discarded and traces_of(module, value) and _is_new_model(call, module)):
        yield module.manual(call.node, f"{_ONLY_IN_CALL}: write one that passes the output through")
        return
    if is_metric and not name:
        yield module.manual(call.node, "give the metric a `name=`")
        return
    function, fix = use_support(module, "added_losses.attach", call.node)
    model = module.text_of(call.receiver)
    arguments = [
        model,
        module.text_of(value),
        *([module.text_of(name)] if name and is_metric else []),
    ]
    fixes = [fix]
    if not (module.era.is_tf1 or module.is_modern):
        kind, other = use_support(module, "added_losses.ModelOfBatches", call.node)
        arguments, fixes = [*arguments, f"kind={kind}"], [fix, other]
    edit = module.replace(call.node, f"{function}({', '.join(arguments)})")
    yield module.safe(
        call.node, _ONLY_IN_CALL, module.insert(edit.start, f"{model} = "), edit, fixes
    )
    if is_metric:
        yield module.tie(call.node, "JAX cannot update a metric inside a layer")


def _is_new_model(call: Call, module: Module) -> bool:
    """Whether a functional model is made just above, and not yet handed on or compiled."""
    model, statement = ast.unparse(call.receiver), module.statement_of(call.node)
    hands_on = re.compile(rf"(?<![\w.]){re.escape(model)}\b(?!{_ONLY_READS})")
    for earlier in _before(statement, module):
        if isinstance(earlier, ast.Assign) and list(map(ast.unparse, earlier.targets)) == [model]:
            made = values_of(module, earlier.value)
            return all(it.name.endswith(".Model") for it in made) or "attach(" in module.text_of(
                earlier
            )
        if hands_on.search(re.sub(r"'[^']*'", "", ast.unparse(earlier))):
            return False
    return False


def _before(statement: ast.stmt, module: Module) -> Iterator[ast.stmt]:
    """What has run earlier in its function, nearest first."""
    block = module.block_of(statement)
    yield from reversed(block[: block.index(statement)])
    if isinstance(parent := module.parent(statement), ast.If | ast.With):
        yield from _before(parent, module)


def _in_a_new_start(line: str, class_: ast.ClassDef, module: Module) -> Part:
    """Several metrics share the one `__init__`, whose identical edits are made once."""
    first = next(iter(methods_of(class_).values()))
    step = module.indent_of(first).removeprefix(module.indent_of(class_))
    head = "def __init__(self, *args, **kwargs):", f"{step}super().__init__(*args, **kwargs)"
    parts = (head, [step + line], [""])
    return [module.lines_before(first, *it)._replace(rank=n - 3) for n, it in enumerate(parts)]


def _as_a_mean(
    call: Call, value: ast.expr, class_: ast.ClassDef, module: Module
) -> Iterator[Finding]:
    name = literal(call.argument(1, "name"))
    start = methods_of(class_).get("__init__")
    bases = [
        it
        for it in getattr(start, "body", ())
        if is_super_call(getattr(it, "value", it), "__init__")
    ]
    if not (isinstance(name, str) and name.isidentifier() and (bases or not start)):
        yield module.manual(call.node, "`add_metric` is gone: update a `keras.metrics.Mean`")
        return
    mean, fix = spelled(module, "keras.metrics.Mean", call.node)
    line = f'self.{name}_mean = {mean}(name="{name}")'
    made = module.lines_after(bases[0], line) if bases else _in_a_new_start(line, class_, module)
    update = module.replace(call.node, f"self.{name}_mean.update_state({module.text_of(value)})")
    yield module.safe(call.node, "`add_metric` is gone", made, update, fix)
