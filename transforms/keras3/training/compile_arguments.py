import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Kind, Value
from tfcodemod.api import Call, Edit, Finding, Fix, Module, rule

from ._arguments import Arguments, as_function
from ._objectives import loss_steps, metric_steps
from ._program import program_of
from ._receivers import keras_part, may_be_on_model, may_be_own_method, may_have_several_outputs

_POSITIONS = "optimizer loss metrics loss_weights"
_KNOWN = {*_POSITIONS.split(), "weighted_metrics", "run_eagerly", "steps_per_execution"}
_PASSED_ON = {"optimizer", "loss", "run_eagerly", "steps_per_execution", "jit_compile"}
_IDLE = ("experimental_run_tf_function", "cloning", "sample_weight_mode")


@rule("compile-arguments", methods={"compile"})
def compile_as_before(call: Call, module: Module) -> Iterator[Finding]:
    """`compile` gets losses and metrics that compute, and are logged as, what they were.

    An own metric gets labels of the output's rank. With several outputs, a helper hands one loss
    or one list of metrics to each, and logs each output's loss as a mean over samples.
    """
    given = Arguments(call, module, _POSITIONS)
    is_of_keras = any(name in given for name in _POSITIONS.split()) or call.has_hidden_arguments
    if not (is_of_keras and may_be_on_model(call, module)):
        return
    is_own = _own_keywords(call, module) - {"self", *_KNOWN}
    if may_be_own_method(call, module) and (is_own or not call.keyword("loss")):
        return
    for keyword in call.node.keywords:
        name = keyword.arg
        if name is None and _passes_on(keyword.value, module):
            continue
        if name not in (*_KNOWN, *_IDLE, "jit_compile") and (name is None or name in given):
            advice = "Do without it" if name else "Write them out"
            what = f"no `{name}`" if name else "other arguments"
            yield module.manual(keyword, f"Keras 3's `compile` takes {what}. {advice}")
    if len(call.node.args) > len(_POSITIONS.split()):
        yield module.manual(call.node, "the arguments have other positions now. Name them")
    given.drop(*_IDLE, *(it for it in ("target_tensors", "steps_per_execution") if it not in given))
    loss = given.get("loss")
    if loss:
        yield from loss_steps(loss, module)
    for name in ("metrics", "weighted_metrics"):
        if metrics := given.get(name):
            yield from metric_steps(metrics, loss, module)
            if _is_single(metrics, module):
                yield module.safe(
                    metrics, "Keras 3 takes these only as a list", _listed(metrics, module)
                )
    if (weighted := given.get("weighted_metrics")) and program_of(module).standalone == (2, 2):
        message = "Keras 2.2 named and averaged these in another way. Do without them"
        yield module.manual(weighted, message)
    if "metrics" in given and isinstance(loss, ast.Dict) and _has_more_outputs(call, loss, module):
        message = (
            "with metrics, Keras 3 wants labels for each output in a dict. Leave the others out"
        )
        yield module.manual(loss, message)
    if loss and _would_keep_metrics(call, given, module):
        given.drop("metrics")
        given.add("metrics=[]")
    fix = given.fix("optimizer loss")
    has_objectives = any(it in given for it in (*_POSITIONS.split()[1:], "weighted_metrics"))
    if (has_objectives or call.has_hidden_arguments) and may_have_several_outputs(
        call.receiver, module
    ):
        if not module.text_of(call.receiver).startswith("super("):
            fix = Fix.of(fix, as_function(call, "multi_output.compile", module))
    if fix.edits:
        yield module.safe(call.attribute, "`compile` takes its arguments in another way", fix)


def _passes_on(options: ast.expr, module: Module) -> bool:
    """Whether they are those of an own `compile`, and need no change."""
    if module.kind_of(options) is not Kind.DICT:
        return True
    function = module.scope_of(options).node
    if not (isinstance(function, ast.FunctionDef) and function.name == "compile"):
        return False
    own = {it.arg for it in (*function.args.args, *function.args.kwonlyargs)}
    program = program_of(module)
    return getattr(function.args.kwarg, "arg", "") == module.text_of(options) and all(
        name in own or (name in _PASSED_ON and all(map(_is_of_a_library, site.values(term))))
        for site in program.sites("compile", module)
        if any(it.kind is Kind.METHOD for it in site.callee)
        for name, term in site.keywords.items()
    )


def _is_of_a_library(value: Value) -> bool:
    """A name of an optimizer, or a function of the project's, may need a helper."""
    return value.kind in (Kind.OBJECT, Kind.NAME, Kind.BOOL, Kind.INT)


def _own_keywords(call: Call, module: Module) -> set[str]:
    methods = (it.at for it in module.values_of(call.node.func) if it.kind is Kind.METHOD)
    return {name for at in methods if at for name in module.inference.function(at)["positional"]}


def _has_more_outputs(call: Call, losses: ast.Dict, module: Module) -> bool:
    sites = filter(None, map(module.inference.site_of, module.values_of(call.receiver)))
    outputs = (it for site in sites for it in site.argument(1, "outputs") if it.kind is Kind.DICT)
    terms = (module.inference.term(it.at) for it in outputs if it.at)
    return any(it[0] == "mapping" and len(it[1]) > len(losses.keys) for it in terms)


def _would_keep_metrics(call: Call, given: Arguments, module: Module) -> bool:
    """Without new ones, a model of Keras 3 keeps the metrics that it was last compiled with."""
    if "metrics" in given or "weighted_metrics" in given or call.has_hidden_arguments:
        return False
    models = {it for it in module.values_of(call.receiver) if it.at}
    return any(it.name.endswith(".load_model") for it in models) or any(
        site.argument(2, "metrics") and not models.isdisjoint(site.receiver)
        for site in program_of(module).sites("compile", module)
        if (site.path, site.line) != (module.path, call.node.lineno)
    )


def _is_single(metrics: ast.expr, module: Module) -> bool:
    return all(
        it.kind in (Kind.STRING, Kind.FUNCTION, Kind.METHOD, Kind.INSTANCE)
        or keras_part(it.name).startswith(("keras.metrics.", "keras.losses."))
        for it in module.values_of(metrics)
    )


def _listed(node: ast.expr, module: Module) -> list[Edit]:
    """Outside of any helper that it is passed to."""
    first, last = module.wrap(module.span(node), "[", "]").edits
    return [first._replace(rank=first.rank - 1), last._replace(rank=last.rank + 1)]
