import ast
import re
from collections.abc import Generator, Iterator
from pathlib import PureWindowsPath

from tfcodemod.api import Call, Finding, Fix, Module, rule

from ..training._arguments import Arguments, as_function, swapped
from ..training._program import LOOKUPS, program_of
from ..training._receivers import is_on_model, may_be_on_model, may_be_own_method
from ._paths import Ending, ending_of, has_own_layers, model_writer
from .saved_model_export import can_be_exported, notes_on_export

_SAVING = "filepath overwrite include_optimizer save_format"
_NAMED_LIKE_A_MODEL = re.compile(
    r"(?i)model|net|generator|discriminator|critic|actor|coder|classifier|[cr]nn|gan|vae|lstm"
)
_READ_SAVED_MODELS = ("from_saved_model", "KerasLayer", "TrtGraphConverterV2")
_NO_SAVED_MODEL = "is no SavedModel now: `export` writes one"
_MESSAGE = "Keras 3 has other formats for a whole model"


@rule("saved-models", methods={"save"})
def save_under_the_same_name(call: Call, module: Module) -> Iterator[Finding]:
    """Whole models are saved under their old names.

    Where Keras 2 wrote a SavedModel, Keras 3 writes a folder of its own, and a SavedModel too if
    the project reads those, or asks for one with `save_format="tf"`.
    """
    given = Arguments(call, module, _SAVING)
    path = given.get("filepath")
    if not (path and may_be_on_model(call, module)):
        return
    if not is_on_model(call, module):
        is_named = _NAMED_LIKE_A_MODEL.search(module.text_of(call.receiver))
        if may_be_own_method(call, module) or not is_named:
            return
    writer = yield from _writer(call, call.receiver, path, given, module)
    if writer == "model_files.save_hdf5" and not is_on_model(call, module):
        if ending_of(path, module) not in (Ending.H5, Ending.HDF5):
            writer = "model_files.save_model"
    if ending_of(path, module) is Ending.OTHER and writer == "model_files.save_model":
        if is_on_model(call, module) and _is_plain_folder(path, module):
            given.add("zipped=False")
            writer = ""
    fix = Fix.of(given.fix("filepath"), as_function(call, writer, module) if writer else None)
    if fix.edits:
        yield module.safe(call.attribute, _MESSAGE, fix)


def _is_plain_folder(path: ast.expr, module: Module) -> bool:
    """Whether Keras 3 itself can write it, and write it again."""
    name = module.literal_of(path)
    is_relative = isinstance(name, str) and not PureWindowsPath(name).root
    has_assets = not LOOKUPS.isdisjoint(program_of(module).words)
    return is_relative and not (has_assets or has_own_layers(module))


def _writer(
    call: Call, model: ast.expr | None, path: ast.expr, given: Arguments, module: Module
) -> Generator[Finding, None, str]:
    is_told = given.literal("save_format") == "h5"
    is_asked_for = given.literal("save_format") == "tf"
    ending = ending_of(path, module)
    ending = Ending.OTHER if is_asked_for and ending is Ending.UNKNOWN else ending
    writer = model_writer(ending, module)
    writer = "model_files.save_hdf5" if is_told and writer else writer
    if given.literal("overwrite", True) is not True or "signatures" in given:
        yield module.manual(call.node, "these options are gone. Pass the path alone")
    elif writer.endswith("save_model") and ending is Ending.OTHER:
        is_read = _reads_saved_models(module)
        if (is_read or is_asked_for) and can_be_exported(model, module):
            writer = "saved_models.save_model"
            yield from notes_on_export(call, module)
        elif is_read:
            yield module.manual(call.node, "this no longer writes a SavedModel. Call `export`")
        else:
            yield module.remark(call.node, f"this folder {_NO_SAVED_MODEL}")
    elif writer.endswith("save_model") and ending is Ending.UNKNOWN:
        yield module.remark(call.node, f"a folder that this writes {_NO_SAVED_MODEL}")
    given.drop("overwrite", "save_format", "save_traces", "options")
    given.drop(*["include_optimizer"] * bool(writer))
    return writer


def _reads_saved_models(module: Module) -> bool:
    project = module.project
    return any(project.modules_that("call", name) for name in _READ_SAVED_MODELS) or any(
        ".saved_model." in it.words and "load" in it.calls for it in project.outlines.values()
    )


@save_under_the_same_name.also(calls={"keras.models.save_model", "keras.saving.save_model"})
def save_by_function(call: Call, module: Module) -> Iterator[Finding]:
    given = Arguments(call, module, f"model {_SAVING}")
    if call.reference and (path := given.get("filepath")):
        writer = yield from _writer(call, given.get("model"), path, given, module)
        swap = swapped(call.reference, writer, module, False) if writer else None
        if (fix := Fix.of(given.fix("model filepath"), swap)).edits:
            yield module.safe(call.node, _MESSAGE, fix)
