import re
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Fix, Module, rule

from ..training._arguments import Arguments, as_function, swapped
from ..training._program import LOOKUPS, program_of
from ..training._receivers import is_model, may_be_on_model, may_be_own_method
from ._paths import Ending, ending_of, is_hdf5, is_passed_to, weights_writer

_CHECKPOINTS = "checkpoints are TensorFlow's"
_NUMBERED = re.compile(r"(dense|conv\dd|batch_normalization|embedding|lstm|gru)_\d+")
_AMBIGUOUS = "this may or may not be Keras's method. Rename the project's own"
_VOCABULARY = "a layer's vocabulary is no longer among the weights. Save the model as `.keras`"
_UNBUILT = "a subclass takes a whole model's weights only after its first call. Call it once first"


@rule("saved-weights", methods={"save_weights"})
def save_under_the_same_name(call: Call, module: Module) -> Iterator[Finding]:
    """Weights are saved and loaded under their old names, and in their old formats.

    Keras 3 writes only `.weights.h5` files, and reads no TensorFlow checkpoint. Helpers do the
    rest, so old files load, and a load that finds no weights is an error.
    """
    given = Arguments(call, module, "filepath overwrite save_format")
    path = given.get("filepath")
    if not (path and may_be_on_model(call, module)):
        return
    chosen = {"h5": Ending.H5, "tf": Ending.OTHER}.get(str(given.literal("save_format")))
    writer = weights_writer(chosen or ending_of(path, module), module)
    if may_be_own_method(call, module):
        yield module.manual(call.attribute, _AMBIGUOUS)
    elif given.literal("overwrite", True) is not True or given.literal("save_format") is ...:
        yield module.manual(call.node, "these options are gone. Pass the path alone")
    elif writer:
        given.drop("overwrite", "save_format", "options")
        fix = given.fix("filepath"), as_function(call, writer, module)
        yield module.safe(call.attribute, "Keras 3 saves weights only as `.weights.h5`", fix)
        if writer == "checkpoints.save":
            yield module.tie(call.attribute, _CHECKPOINTS)


@save_under_the_same_name.also(methods={"load_weights"})
def load_old_files(call: Call, module: Module) -> Iterator[Finding]:
    given = Arguments(call, module, "filepath by_name skip_mismatch")
    path, program = given.get("filepath"), program_of(module)
    if not (path and may_be_on_model(call, module)):
        return
    ending, by_name = ending_of(path, module), given.literal("by_name", False)
    if ending is not Ending.WEIGHTS and not LOOKUPS.isdisjoint(program.words):
        yield module.manual(call.attribute, _VOCABULARY)
        return
    if ending in (Ending.H5, Ending.HDF5) and by_name is False:
        reader = ""
    elif may_be_own_method(call, module):
        yield module.manual(call.attribute, _AMBIGUOUS)
        return
    elif by_name is ... or given.literal("reshape") or call.has_hidden_arguments:
        yield module.manual(call.node, "Keras 3 takes other options. Write `by_name` as a constant")
        return
    elif by_name and (ending is not Ending.OTHER or program.standalone):
        reader = "weight_files.load_by_name"
        if program.standalone and not any(map(_NUMBERED.fullmatch, program.strings)):
            given.add("from_one=True")
    elif is_hdf5(ending, module) and ending not in (Ending.WEIGHTS, Ending.KERAS):
        reader = "weight_files.load"
    else:
        reader = "any_weights.load_weights"
        may_be_whole = module.project.modules_that("call", "save")
        if ending is Ending.OTHER and (
            not may_be_whole or is_passed_to("save_weights", path, module)
        ):
            reader = f"checkpoints.{'load' if program.trains else 'load_weights'}"
        if ending is Ending.OTHER:
            yield module.tie(call.attribute, _CHECKPOINTS)
    if reader == "any_weights.load_weights" and not _is_built(call, module):
        if module.project.modules_that("call", "save") and not is_hdf5(ending, module):
            yield module.manual(call.attribute, _UNBUILT)
    given.drop("by_name", "options", "reshape", *["skip_mismatch"] * (not by_name))
    fix = Fix.of(given.fix("filepath"), as_function(call, reader, module) if reader else None)
    if fix.edits:
        yield module.safe(call.attribute, "Keras 3 would not read this file as Keras 2 did", fix)


def _has_subclassed_models(module: Module) -> bool:
    classes = program_of(module).subclasses("Model", module)
    return any("call" in module.inference.class_(it)["members"] for it in classes)


def _is_built(call: Call, module: Module) -> bool:
    """A subclassed model has no weights until it has been called."""
    if module.kind_of(call.receiver) is Kind.MODEL or not _has_subclassed_models(module):
        return True
    text = module.text_of(call.receiver)
    users = {text, *(f"{text}.{name}" for name in ("build", "fit", "predict", "train_on_batch"))}
    lines = [node.lineno for node in module.flow.calls if module.text_of(node.func) in users]
    if min(lines, default=call.node.lineno) < call.node.lineno:
        return True
    made = {value.at for value in module.values_of(call.receiver) if value.kind is Kind.INSTANCE}
    builds = (
        site for site in program_of(module).sites("build", module) if site.path != module.path
    )
    return any(it.at in made and not it.name.islower() for site in builds for it in site.receiver)


@save_under_the_same_name.also(calls={"tensorflow.train.Checkpoint"})
def keep_the_layout(call: Call, module: Module) -> Iterator[Finding]:
    if call.name != "tensorflow.train.Checkpoint" or not call.reference:
        return
    values = [value for it in call.node.keywords for value in module.values_of(it.value)]
    is_own = (it.kind is Kind.INSTANCE and not is_model(it, module) for it in values)
    if call.node.args or call.keyword("root") or any(is_own):
        advice = "Give it each model by a keyword"
        yield module.manual(call.node, f"Keras 3's layers are tracked by other names. {advice}")
    elif not LOOKUPS.isdisjoint(program_of(module).words):
        yield module.manual(call.node, _VOCABULARY)
    else:
        fix = swapped(call.reference, "checkpoints.Checkpoint", module)
        yield module.safe(call.node, "Keras 3 would restore nothing from an old checkpoint", fix)
        yield module.tie(call.node, _CHECKPOINTS)
