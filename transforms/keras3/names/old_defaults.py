import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Reference, rule
from tfcodemod.names.dotted import V1, is_under, last_part

from .._origin import family_of
from .._spelling import is_tested_for
from .._tables import changes, signature


@rule("old-defaults", references={"keras.layers", "keras.regularizers", "keras.optimizers.Lion"})
def write_out_old_defaults(reference: Reference, module: Module) -> Iterator[Finding]:
    """Defaults that Keras 3 has changed are written out, as the program's own release had them.

    Among them are the gates of recurrent layers, the size of average pooling, and `l1_l2()`.
    """
    old = signature(reference.name, "v1" if is_under(reference.spelled, V1) else "v2")
    new = signature(reference.name)
    if reference.is_import or not (old and new) or old == new:
        return
    heeded = changes("defaults that matter")
    family = family_of(module)
    if "channels_first" in family.strings and "set_image_data_format" in family.words:
        heeded = [*heeded, "data_format"]
    if reference.name.endswith(".Lion"):
        heeded = ["learning_rate"]
    changed = {
        name: old.defaults[name].replace("'", '"')
        for name in heeded
        if name in old.defaults and old.defaults[name] != new.defaults.get(name)
    }
    if is_tested_for(reference.node, module):
        return
    name = last_part(reference.name)
    for call in _calls_of(reference, module):
        passed = {it for it in changed if call and _is_given(call, it, old.positional)}
        if lacking := ", ".join(f"{it}={changed[it]}" for it in changed if it not in passed):
            message = f"`{name}` took `{lacking}` by default"
            if call and not call.has_hidden_arguments:
                yield module.safe(call.node.func, message, module.add_argument(call.node, lacking))
            elif "pool_size" not in changed:  # Without it, Keras 3 raises an error that says so.
                yield module.manual(reference.node, f"{message}: call it here, and pass that")


def _is_given(call: Call, name: str, positional: tuple[str, ...]) -> bool:
    return bool(call.argument(positional.index(name) if name in positional else None, name))


def _calls_of(reference: Reference, module: Module) -> list[Call | None]:
    """Also by way of a name, as in `RNN = layers.LSTM`. None stands for any other use."""
    match module.parent(reference.node):
        case ast.Assign([ast.Name(name)]) as statement if not module.is_exported(name):
            reads = module.definitions.reading(statement, name)
            if all(list(module.definitions.defining(it)) == [statement] for it in reads):
                return [module.call_of(it) for it in reads]
    return [module.call_of(reference.node)]
