from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Fix, Kind, Module, rule, use_support

from ..training._arguments import Arguments, swapped
from ..training._monitoring import give_mode
from ..training._program import program_of
from ._paths import Ending, ending_of, model_writer, weights_writer

_SAME = "filepath monitor verbose save_best_only"
# `tf.keras` took any other keyword, and overlooked it.
_HEEDED = {
    *f"{_SAME} save_weights_only mode period save_freq".split(),
    *("initial_value_threshold", "load_weights_on_restart"),
}
_ADVICE = "End the name in `.weights.h5` or `.keras`, and pass only what Keras 3 takes"


@rule("model-checkpoint", calls={"keras.callbacks.ModelCheckpoint"})
def save_as_before(call: Call, module: Module) -> Iterator[Finding]:
    """`ModelCheckpoint` writes the files that it wrote, at the same times.

    Keras 3's refuses most names and `period`, and with `save_best_only` it overwrites the file at
    each epoch that lacks the monitored value. A helper stands in where any of that matters.
    """
    program = program_of(module)
    last = "period" if program.standalone else "save_freq"
    given = Arguments(call, module, f"{_SAME} save_weights_only mode {last}")
    path, only_weights = given.get("filepath"), given.literal("save_weights_only", False)
    if path is None or call.has_hidden_arguments or only_weights is ... or not call.reference:
        yield module.manual(call.node, f"what this saves is not written out. {_ADVICE}")
        return
    if why := give_mode("ModelCheckpoint", call, given, module):
        yield module.manual(call.node, why)
        return
    ending = ending_of(path, module)
    writer = (weights_writer if only_weights else model_writer)(ending, module)
    given.drop(*["period"] * (given.literal("period", 1) == 1), "options")
    given.drop(*(it.arg for it in call.node.keywords if it.arg and it.arg not in _HEEDED))
    is_plain = not writer and ending is not Ending.HDF5 and "period" not in given
    frequency = given.get("save_freq")
    is_by_batch = frequency is not None and module.kinds_of(frequency) == {Kind.INT}
    is_by_batch = is_by_batch and not (program.is_on_tensorflow_1 or "period" in given)
    is_timed = is_by_batch or given.literal("save_freq", "epoch") == "epoch"
    if is_plain and _is_logged(given, module):
        fix = given.fix(f"{_SAME} save_weights_only mode")
    elif not is_timed or "initial_value_threshold" in given:
        yield module.manual(call.node, f"Keras 3 would not write this file. {_ADVICE}")
        return
    else:
        method = "save_weights" if only_weights else "save"
        save, needed = f"lambda model, path: model.{method}(path)", Fix()
        if writer:
            save, needed = use_support(module, writer, call.node)
        if writer == "checkpoints.save":
            yield module.tie(call.node, "checkpoints are TensorFlow's")
        given.drop("save_weights_only", *["save_freq"] * (not is_by_batch))
        given.add(f"save={save}")
        helper = f"old_callbacks.{'Batch' if is_by_batch else 'Model'}Checkpoint"
        swap = swapped(call.reference, helper, module, _is_alone(module))
        fix = Fix.of(given.fix(_SAME), swap, needed)
    if fix.edits:
        yield module.safe(call.node, "`ModelCheckpoint` writes what it wrote", fix)


def _is_alone(module: Module) -> bool:
    """The helper takes other arguments, so it cannot serve another call by the same name."""
    return len(module.calls_named("ModelCheckpoint")) == 1


def _is_logged(given: Arguments, module: Module) -> bool:
    program, monitor = program_of(module), given.literal("monitor", "val_loss")
    if not given.literal("save_best_only"):
        return True
    name = str(monitor).removeprefix("val_")
    is_validated = name == monitor or {"validation_data", "validation_split"} & program.keywords
    is_short = program.is_on_tensorflow_1 and program.standalone != (2, 3)
    accuracy = "acc" if is_short else "accuracy"
    is_known = name == "loss" or (name == accuracy and "accuracy" in program.strings)
    return bool(is_validated and is_known)
