import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, rule, use_support
from tfcodemod.names.dotted import last_part

from .._classes import methods_of
from ._arguments import heading, lines_at_start, swapped
from ._program import program_of
from ._receivers import bases_of_class

_OPEN_TO_SUBCLASSES = {"Callback", "History", "CSVLogger", "TerminateOnNaN", "LambdaCallback"}
# The attributes that a subclass may use, and the arguments that it may not pass.
_OPEN_FROM_OUTSIDE = {
    "ModelCheckpoint": (
        "filepath monitor verbose save_best_only best period",
        "save_freq options initial_value_threshold load_weights_on_restart",
    ),
    "TensorBoard": ("log_dir", "batch_size write_grads embeddings_layer_names embeddings_data"),
}
_INSIDES = {
    *"monitor_op epochs_since_last_save save_weights_only save_freq writer".split(),
    *"save sign epochs writers".split(),  # the helper's
}
_LOST_PARAMETERS = {"batch_size", "do_validation", "metrics", "samples", "nb_epoch"}


@rule("own-callbacks", nodes={ast.ClassDef})
def update_subclass(node: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """A callback of the project's own sets its model with `set_model`.

    On TensorFlow 1 the logs of a batch were that batch's alone, and a helper computes those. A
    subclass of `ModelCheckpoint` or `TensorBoard` converts if it keeps out of their insides.
    """
    bases = [it for it in bases_of_class(node, module) if it.startswith("keras.callbacks.")]
    if not bases:
        return
    own = [
        it
        for it in ast.walk(node)
        if isinstance(it, ast.Attribute) and getattr(it.value, "id", "") == "self"
    ]
    stored = {it.attr for it in own if isinstance(it.ctx, ast.Store)}
    for base in sorted({*map(last_part, bases)} - _OPEN_TO_SUBCLASSES):
        yield from _derived(base, node, own, module)
    for attribute in own:
        yield from _of_attribute(attribute, stored, module)
    for name, method in methods_of(node).items():
        if "_batch_" in name and name.startswith("on_") and len(method.args.args) == 3:
            yield from _named_logs(method, module)
    for name, method in methods_of(node).items() if program_of(module).is_on_tensorflow_1 else ():
        names = [it.arg for it in method.args.args]
        if name in ("on_batch_end", "on_train_batch_end") and len(names) == 3:
            if module.variables_named(names[2], method):
                text, fix = use_support(module, "old_callbacks.batch_logs", method.body[0])
                line = lines_at_start(method, module, f"{names[2]} = {text}({', '.join(names)})")
                message = "a batch's logs are now means over the epoch"
                yield module.safe(heading(method, module), message, line, fix)


def _derived(
    base: str, node: ast.ClassDef, own: list[ast.Attribute], module: Module
) -> Iterator[Finding]:
    program, methods = program_of(module), methods_of(node)
    known, lost = _OPEN_FROM_OUTSIDE.get(base, ("", ""))
    added = {*methods, *(it.attr for it in own if isinstance(it.ctx, ast.Store))}
    of_base = {it.attr for it in own} - (added - _INSIDES) - {*known.split(), "model", "params"}
    takes_lost = any(
        f"{callee}:{keyword}" in program.keywords
        for callee in (node.name, "__init__")
        for keyword in lost.split()
    )
    is_set_up = "__init__" not in methods or ".__init__(" in module.text_of(methods["__init__"])
    is_private = any(it.startswith("_") and not it.endswith("__") for it in methods)
    if not (known and is_set_up) or of_base or takes_lost or is_private:
        message = f"`{base}` works in another way inside. Derive from `Callback`"
        yield module.manual(heading(node, module), message)
    elif base == "TensorBoard":
        yield module.tie(heading(node, module), "TensorBoard's files are written by TensorFlow")
    else:
        helper = f"checkpoint_bases.{'Standalone' * bool(program.standalone)}{base}"
        for mention in (it for it in module.references if node in module.ancestors(it.node)):
            if mention.name.endswith(f".callbacks.{base}"):
                fix = swapped(mention, helper, module, for_all=False)
                yield module.safe(mention.node, f"`{base}` writes what it wrote", fix)
            elif f".callbacks.{base}." in mention.name:
                yield module.manual(mention.node, "a helper replaces this class. Call `super()`")


def _named_logs(hook: ast.FunctionDef, module: Module) -> Iterator[Finding]:
    logs, message = hook.args.args[2], "Keras 3 passes a batch's logs by the name `logs`"
    if logs.arg == "logs":
        return
    uses = (it for it in ast.walk(hook) if isinstance(it, ast.Name) and it.id == logs.arg)
    if module.variables_named("logs", hook) or program_of(module).is_on_tensorflow_1:
        yield module.manual(logs, f"{message}. Call the parameter that")
    else:
        start = module.tree.start(logs)
        edits = [module.replace(it, "logs") for it in uses]
        yield module.safe(
            logs, message, module.replace((start, start + len(logs.arg)), "logs"), edits
        )


def _of_attribute(node: ast.Attribute, stored: set[str], module: Module) -> Iterator[Finding]:
    parent = module.parent(node)
    if node.attr == "model" and isinstance(node.ctx, ast.Store):
        if isinstance(parent, ast.Assign) and parent.targets == [node]:
            is_hook = getattr(module.scope_of(node).node, "name", "") == "set_model"
            start = module.tree.start(parent), module.tree.outer_span(parent.value)[0]
            opening = module.replace(start, f"{'super()' if is_hook else 'self'}.set_model(")
            closing = module.wrap(module.span(parent), "", ")")
            yield module.safe(node, "`model` can no longer be assigned", opening, closing)
        else:
            yield module.manual(node, "`model` can no longer be assigned. Call `set_model`")
    elif node.attr == "validation_data" and node.attr not in stored:
        yield module.manual(node, "callbacks no longer get `validation_data`. Pass it in yourself")


@update_subclass.also(nodes={ast.Module})
def stop_at_lost_parameters(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Those of a callback, or of the history that `fit` returns."""
    for node in module.attributes_named("params"):
        program, item = program_of(module), module.parent(node)
        if isinstance(item, ast.Subscript) and not program.storing("params"):
            is_of_keras = program.trains or "Callback" in program.words
            if is_of_keras and (key := module.literal_of(item.slice)) in _LOST_PARAMETERS:
                yield module.manual(item, f"`params` no longer has `{key}`. Pass it in yourself")
