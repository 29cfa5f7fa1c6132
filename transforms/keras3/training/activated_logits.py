from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule, use_support
from tfcodemod.names.dotted import last_part

from ...compat.keras._logits import is_told_of_logits
from ._program import program_of

_MESSAGE = "Keras 3 looks behind a softmax or a sigmoid, though `from_logits` is set"


@rule("activated-logits", calls={"keras.losses", "keras.backend", "tensorflow.losses"})
def hide_the_logits(call: Call, module: Module) -> Iterator[Finding]:
    """Before TensorFlow 2.4, `from_logits=True` after an activation applied that a second time."""
    program = program_of(module)
    if not is_told_of_logits(call, module) or "match_logits_to_loss" not in program.words:
        return
    said = program.words | program.strings | program.attributes
    if said.isdisjoint({"softmax", "Softmax", "sigmoid"}):
        return
    output = call.argument(1, "y_pred") or call.argument(None, "output")
    if module.is_modern:
        yield module.remark(call.node, _MESSAGE)
    elif last_part(call.name)[0].isupper():
        text, fix = use_support(module, "clipped_losses.of_the_output", call.node)
        yield module.safe(call.node, _MESSAGE, module.pass_to(call.node, text), fix)
    elif output:
        yield module.safe(call.node, _MESSAGE, module.wrap(output, "1 * ", ""))
