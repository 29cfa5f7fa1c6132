import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.values.containers import elements
from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Module, rule, use_support

from .._classes import methods_of
from .._spelling import from_root
from .._values import inference_of, values_of
from ..training._arguments import (
    Arguments,
    as_function,
    heading,
    lines_at_start,
    passed_to,
)
from ..training._program import program_of
from ..training._receivers import bases_of_class, is_optimizer
from ._optimizers import Line, line_of_names

_MAKE_WEIGHTS_EARLY = {"Variable", "add_weight", "build", "input_dim", "input_shape"}
_BY_VARIABLES = "Read and assign `optimizer.variables`, whose order is Keras 3's"
_GONE = {
    **dict.fromkeys(("get_weights", "set_weights", "weights", "get_slot"), _BY_VARIABLES),
    **dict.fromkeys(("get_updates", "get_gradients", "updates"), "Write a `train_step`"),
    **dict.fromkeys(("_decayed_lr", "decay", "initial_decay"), "Use `learning_rate`"),
    **dict.fromkeys(("_get_hyper", "_set_hyper", "_hyper"), "Use the attribute of that name"),
    **dict.fromkeys(("get_scaled_loss", "get_unscaled_gradients"), "Use `scale_loss` alone"),
    "compute_gradients": "Use `tape.gradient`",
}
_SCHEDULES = re.compile(r"^(schedules|LearningRateSchedule)$|Decay(Restarts)?$")
_CONSTANTS = {"beta_1", "beta_2", "momentum", "rho"}


@rule("optimizer-members", nodes={ast.Module})
def rename_members(_: ast.Module, module: Module) -> Iterator[Finding]:
    """An optimizer's `lr` is `learning_rate`, and `minimize` is `apply_gradients`.

    Its other old members stop the program, and so does an optimizer of the project's own.
    """
    for name in ("lr", "learning_rate", "variables", *_GONE, *_CONSTANTS):
        for node in module.attributes_named(name):
            if is_optimizer(node.value, module):
                yield from _member(node, module)
    for call in (*module.calls_named("hasattr"), *module.calls_named("getattr")):
        match call.args:
            case [owner, ast.Constant("lr") as key, *_] if is_optimizer(owner, module):
                fix = module.replace(key, module.text_of(key).replace("lr", "learning_rate"))
                yield module.safe(key, "`lr` is now `learning_rate`", fix)


def _member(node: ast.Attribute, module: Module) -> Iterator[Finding]:
    if node.attr in ("lr", "learning_rate") and module.call_of(node):
        yield module.manual(node, "this is now the present rate, and not the schedule. Call that")
    elif node.attr in ("lr", "learning_rate") and _reads_a_schedule(node, module):
        text, needed = use_support(module, "results.last_rate", node)
        made = module.replace(node, f"{text}({module.text_of(node.value)})")
        yield module.safe(node, "this is now the rate of the next step", made, needed)
    elif node.attr == "learning_rate":
        return
    elif node.attr == "lr":
        fix = module.rename_attribute(node, "learning_rate")
        yield module.safe(node, "`lr` is now `learning_rate`", fix)
    elif node.attr in _GONE:
        yield module.manual(node, f"an optimizer has no `{node.attr}` now. {_GONE[node.attr]}")
    elif node.attr == "variables":
        if module.call_of(node):
            yield module.manual(node, f"`variables` is no method now. {_BY_VARIABLES}")
    elif isinstance(node.ctx, ast.Store) or "set_value" in module.text_of(module.parents[node]):
        yield module.manual(node, f"`{node.attr}` is now fixed at the first step. Pass it at once")


def _reads_a_schedule(node: ast.Attribute, module: Module) -> bool:
    """Before 2.11 it gave the schedule itself."""
    program, parent = program_of(module), module.parent(node)
    is_set = getattr(parent, "attr", "").startswith("assign") or (
        isinstance(parent, ast.Call) and module.name_of(parent.func).endswith("set_value")
    )
    has_schedule = any(_SCHEDULES.search(word) for word in program.words)
    is_late = line_of_names(program) is Line.LATE
    return has_schedule and is_late and isinstance(node.ctx, ast.Load) and not is_set


@rename_members.also(methods={"minimize"})
def apply_the_gradients(call: Call, module: Module) -> Iterator[Finding]:
    if not is_optimizer(call.receiver, module) or call.name:
        return
    given = Arguments(call, module, "loss var_list tape")
    loss, variables, tape = map(given.get, ("loss", "var_list", "tape"))
    is_simple = isinstance(variables, ast.Name | ast.Attribute) and call.is_discarded
    if loss and variables and tape and is_simple and module.kind_of(loss) is not Kind.FUNCTION:
        held = module.text_of(variables)
        gradients = f"{module.text_of(tape)}.gradient({module.text_of(loss)}, {held})"
        text = f"{module.text_of(call.receiver)}.apply_gradients(zip({gradients}, {held}))"
        yield module.safe(call.node, "`minimize` is gone", module.replace(call.node, text))
    elif loss and variables and len(call.node.args) < 3 and _takes_no_options(call):
        fix = as_function(call, "tapes.minimize", module)
        yield module.safe(call.node, "`minimize` is gone", fix)
        yield module.tie(call.node, "a `GradientTape` is TensorFlow's")
    else:
        advice = "Take the gradients with a `GradientTape`, and call `apply_gradients`"
        yield module.manual(call.node, f"`minimize` is gone. {advice}")


def _takes_no_options(call: Call) -> bool:
    return {it.arg for it in call.node.keywords} <= {"loss", "var_list", "tape"}


@rename_members.also(methods={"watch"})
def watch_the_values(call: Call, module: Module) -> Iterator[Finding]:
    if not call.name and (watched := call.argument(0, "tensor")) and _has_weights(watched, module):
        fix = passed_to(watched, "tapes.values", module)
        yield module.safe(watched, "a tape watches only TensorFlow's own variables", fix)


@rename_members.also(methods={"gradient"})
def ask_for_zeros_of_the_values(call: Call, module: Module) -> Iterator[Finding]:
    sources = call.argument(1, "sources")
    if sources and call.argument(3, "unconnected_gradients") and _has_weights(sources, module):
        fix = passed_to(sources, "tapes.values", module)
        yield module.safe(sources, "a tape makes zeros only for TensorFlow's own variables", fix)


@rename_members.also(methods={"apply_gradients"})
def stop_at_no_weights(call: Call, module: Module) -> Iterator[Finding]:
    scope, program = module.scope_of(call.node).node, program_of(module)
    if any(it in program.words or it in program.keywords for it in _MAKE_WEIGHTS_EARLY):
        return
    names = (it for it in ast.walk(call.node) if isinstance(it, ast.Name))
    for store in (it for name in names for it in module.definitions.defining(name)):
        match store:
            case ast.Assign(_, ast.Attribute(ast.Name(name) as model, member) as read):
                is_first = module.variables_named(name, scope)[:1] == [model]
                is_new = is_first and module.variables_named(name, scope, ast.Store)
                if is_new and "trainable_" in member and module.is_kind(model, Kind.INSTANCE):
                    message = (
                        "there are none before the first call, and Keras 3 takes no empty step"
                    )
                    yield module.manual(read, f"{message}. Read them after the call")


@rename_members.also(nodes={ast.FunctionDef})
def pass_the_values(function: ast.FunctionDef, module: Module) -> Iterator[Finding]:
    decorators = (getattr(it, "func", it) for it in function.decorator_list)
    if any(module.name_of(it) == "tensorflow.function" for it in decorators):
        for call in module.calls_named(function.name):
            for given in (*call.args, *(it.value for it in call.keywords)):
                if _has_weights(given, module):
                    message = "`tf.function` would take a weight of Keras 3 for a constant"
                    yield module.safe(given, message, passed_to(given, "tapes.values", module))


def _has_weights(node: ast.expr, module: Module) -> bool:
    values = values_of(module, node)
    held = (*values, *elements(inference_of(module), values))
    return any(it.kind is Kind.VARIABLE and not it.name.startswith("tensorflow.") for it in held)


@rename_members.also(methods={"apply_gradients"})
def drop_old_options(call: Call, module: Module) -> Iterator[Finding]:
    for keyword in call.node.keywords if is_optimizer(call.receiver, module) else ():
        if keyword.arg != "grads_and_vars":
            yield module.manual(keyword, "`apply_gradients` now takes only the pairs")


@rename_members.also(nodes={ast.ClassDef})
def check_subclass(node: ast.ClassDef, module: Module) -> Iterator[Finding]:
    bases = [it for it in bases_of_class(node, module) if it.startswith("keras.optimizers.")]
    if any(".schedules." not in base for base in bases):
        advice = "Give it `build` and `update_step(gradient, variable, learning_rate)`"
        yield module.manual(heading(node, module), f"optimizers work in another way now. {advice}")
    elif bases and (method := methods_of(node).get("__call__")) and method.args.args[1:]:
        program, step = program_of(module), method.args.args[1].arg
        uses = module.variables_named(step, method)
        is_cast = all("cast(" in module.text_of(module.parents[use])[:20] for use in uses[:1])
        if ("legacy" in program.words or program.is_on_tensorflow_1) and not is_cast:
            text, fix = from_root(module, "keras.ops.cast", method.body[0])
            line = lines_at_start(method, module, f'{step} = {text}({step}, "float32")')
            yield module.safe(heading(method, module), "the step was a float", line, fix)
