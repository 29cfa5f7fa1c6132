from collections.abc import Iterator

from tfcodemod.analysis.names import last_part
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import rule
from tfcodemod.rule.views import Call

from ._optimizers import has_old_optimizers
from ._release import changes, release_of

# In Keras 2.3, what could follow these by position differs from every other release.
_MOST_POSITIONAL = {"SGD": 2, "Adam": 3}


@rule("keras-defaults", calls={"keras.layers", "keras.optimizers"})
def write_out_defaults(call: Call, module: Module) -> Iterator[Finding]:
    """Standalone Keras 2.3 had defaults that neither API of tf-keras has, so they are written out.

    Its recurrent layers had TensorFlow 2's `recurrent_activation` and TensorFlow 1's `reset_after`,
    and its optimizers had rates of their own.
    """
    release = release_of(module)
    is_plain = call.reference and call.reference.spelled == call.name
    if not (release and is_plain and release.is_standalone and release.version == (2, 3)):
        return
    name = last_part(call.name)
    rows = changes("defaults_of_2_3")["v1" if release.on_tensorflow_1 else "v2"]
    defaults = next((row for names, row in rows.items() if name in names.split()), {})
    for keyword, (position, value) in defaults.items():
        if call.argument(position, keyword) or (position == 0 and call.keyword("lr")):
            continue
        message = f"`{keyword}` was `{value}` by default in Keras 2.3"
        if call.has_hidden_arguments:
            yield module.manual(call.node, f"{message}: pass it, unless it is", lingers=True)
        else:
            yield module.safe(
                call.node, message, module.add_argument(call.node, f"{keyword}={value}")
            )
    if len(call.node.args) > _MOST_POSITIONAL.get(name, len(call.node.args)):
        last, keyword = call.node.args[-1], "nesterov" if name == "SGD" else "amsgrad"
        named = module.wrap(module.tree.outer_span(last), f"{keyword}=", "")
        yield module.safe(last, f"`{keyword}` has another position now", named)


@write_out_defaults.also(calls={"keras.optimizers", "tensorflow.optimizers"})
def name_the_rate(call: Call, module: Module) -> Iterator[Finding]:
    """The optimizers of 2.11 and later ignore `lr`."""
    rate, release = call.keyword("lr"), release_of(module)
    if rate and release and not release.on_tensorflow_1 and ".legacy." not in call.name:
        if not has_old_optimizers(module, release) or last_part(call.name) == "AdamW":
            rename = module.rename_keyword(rate, "learning_rate")
            yield module.unsafe(
                rate, "`lr` is ignored; it is taken to mean `learning_rate`", rename
            )
