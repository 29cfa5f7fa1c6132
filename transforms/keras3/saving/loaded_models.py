import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Fix, Module, Reference, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from .._spelling import to_helper
from ..training._arguments import Arguments, swapped
from ..training._program import EVALUATING, TRAINING, program_of
from ..training._receivers import uses_what_it_loads
from ._paths import Ending, ending_of, is_hdf5
from ._shipped import fault_of_file, fault_of_saved_model, pickled_keras, saved_models_at

_LOADING = "filepath custom_objects compile"
_OF_YAML = {"to_yaml": "yaml_text", "model_from_yaml": "model_files"}


@rule("loaded-models", calls={"keras.models.load_model", "keras.saving.load_model"})
def load_old_models(call: Call, module: Module) -> Iterator[Finding]:
    """A helper rebuilds a model from the HDF5, SavedModel, JSON or YAML that Keras 2 wrote.

    A program that loads only what it has just saved does without that.
    """
    given = Arguments(call, module, _LOADING)
    path, program = given.get("filepath"), program_of(module)
    if not (path and call.reference):
        return
    ending, is_new = ending_of(path, module), _has_just_saved(call, module)
    if not is_new and (why := _unreadable(call, path, given, module)):
        yield module.manual(path, f"{why}. Build the model in code, and call `load_weights`")
        return
    is_folder = ending is Ending.OTHER and not is_hdf5(ending, module)
    if is_folder and (is_new or not saved_models_at(path, module)):
        if advice := _advice_on_own_classes(given, module):
            yield module.manual(call.node, f"the folder no longer holds own code. {advice}")
    given.drop("options", "safe_mode")
    is_used = uses_what_it_loads(TRAINING | EVALUATING, module)
    calls = [module.call(it) for it in module.calls_named("load_model")]
    wants_state = is_used and any(_may_resume_old_run(it, module) for it in calls)
    may_be_hdf5 = is_hdf5(ending, module) or ending is Ending.UNKNOWN
    is_saved_model = not is_new and _may_be_saved_model(path, module)
    if is_saved_model:
        member = "compiled_files.load_saved_model" if wants_state else "saved_models.load_model"
        yield module.tie(path, "a SavedModel is TensorFlow's")
    elif not may_be_hdf5 and _is_plain_load(call, module):
        member = ""
    elif all(_has_just_saved(it, module) for it in calls):
        member = "model_files.load_new_model"
    else:
        member = f"{'compiled_files' if wants_state and may_be_hdf5 else 'model_files'}.load_model"
    if is_folder and not (is_new or is_saved_model):
        yield module.remark(path, "a SavedModel that Keras 2 left here is refused: save it again")
    if (may_be_hdf5 or is_saved_model) and not is_new and program.trains and is_used:
        yield module.remark(path, "batch normalisation from an old file trains as Keras 3's does")
    if member and not (is_used or "compile" in given or "optimizer" in program.attributes):
        given.add("compile=False")
    is_alone = len(calls) == 1 or not is_saved_model
    swap = swapped(call.reference, member, module, is_alone) if member else None
    if (fix := Fix.of(given.fix(_LOADING), swap)).edits:
        yield module.safe(call.node, "Keras 3 cannot read many models that Keras 2 saved", fix)


def _is_plain_load(call: Call, module: Module) -> bool:
    """Keras 3 refuses a `Lambda`, and raises another error where there is no file."""
    words = program_of(module).words
    is_tried = any(isinstance(it, ast.Try) for it in module.ancestors(call.node))
    return "compile" in words and "Lambda" not in words and not is_tried


def _advice_on_own_classes(given: Arguments, module: Module) -> str:
    """Keras 2 revived them from their traces, and Keras 3 calls them with their configuration."""
    program = program_of(module)
    classes = [*program.subclasses("Layer", module), *program.subclasses("Model", module)]
    if (classes or "normalizer_fn" in program.keywords) and "custom_objects" not in given:
        return "Pass it as `custom_objects`"
    members = (module.inference.class_(it)["members"] for it in classes)
    if any("__init__" in it and "get_config" not in it for it in members):
        return "Give each class a `get_config`"
    return ""


def _calls_in(statements: list[ast.stmt], module: Module) -> Iterator[Call]:
    values = (it.value for it in statements if isinstance(it, ast.Expr))
    return (module.call(it) for it in values if isinstance(it, ast.Call))


def _has_just_saved(call: Call, module: Module) -> bool:
    """Whether each way to this call passes a `save` under the same name."""
    path, scope = call.argument(0, "filepath"), module.scope_of(call.node).node
    for above in module.ancestors(call.node) if path else ():
        if above is scope:
            break
        block = module.block_of(above) if isinstance(above, ast.stmt) else []
        for other in _calls_in([it for it in block if it.lineno < call.node.lineno], module):
            is_function = other.name.endswith((".save_model", ".saved_model.save"))
            if is_function or (other.method == "save" and not other.name):
                saved = other.argument(int(is_function), "filepath")
                if path and saved and _is_same(saved, path, module):
                    return True
    return False


def _is_same(first: ast.expr, second: ast.expr, module: Module) -> bool:
    if ast.dump(first) != ast.dump(second):
        return False
    defining = module.definitions.defining
    pairs = zip(ast.walk(first), ast.walk(second), strict=True)
    return all(
        {*defining(one)} == {*defining(other)}
        for one, other in pairs
        if isinstance(one, ast.Name) and isinstance(other, ast.Name)
    )


def _may_resume_old_run(call: Call, module: Module) -> bool:
    """Not if the result is compiled at once, or if this run has just saved the file."""
    if Arguments(call, module, _LOADING).literal("compile", True) is False:
        return False
    statement = module.statement_of(call.node)
    block = module.block_of(statement)
    targets = [module.text_of(it) for it in getattr(statement, "targets", ())]
    after = _calls_in(block[block.index(statement) + 1 :][:3], module)
    is_compiled = any(
        it.method == "compile" and module.text_of(it.receiver) in targets for it in after
    )
    return not (is_compiled or _has_just_saved(call, module))


def _may_be_saved_model(path: ast.expr, module: Module) -> bool:
    """One that the project ships, or that nothing in it can write anew."""
    ending = ending_of(path, module)
    if is_hdf5(ending, module) or ending not in (Ending.OTHER, Ending.UNKNOWN):
        return False
    writers = ("save", "save_model", "ModelCheckpoint")
    is_written = any(module.project.modules_that("call", name) for name in writers)
    return bool(saved_models_at(path, module)) or (ending is Ending.OTHER and not is_written)


def _unreadable(call: Call, path: ast.expr, given: Arguments, module: Module) -> str:
    if _may_be_saved_model(path, module):
        for folder in saved_models_at(path, module):
            if why := fault_of_saved_model(folder, "custom_objects" in given):
                return why
        if uses_what_it_loads(TRAINING, module) and _may_resume_old_run(call, module):
            return "the optimizer in a SavedModel cannot be restored"
    return fault_of_file(path, module)


@load_old_models.also(calls={"keras.models.model_from_json"})
def rebuild_from_json(call: Call, module: Module) -> Iterator[Finding]:
    if call.reference:
        fix = swapped(call.reference, "model_files.model_from_json", module)
        yield module.safe(call.node, "Keras 3 cannot read what Keras 2's `to_json` wrote", fix)


@load_old_models.also(calls={f"keras.{it}Sequential.from_config" for it in ("", "models.")})
def build_from_config(call: Call, module: Module) -> Iterator[Finding]:
    if call.reference:
        fix = swapped(call.reference, "model_files.sequential_from_config", module, False)
        yield module.safe(call.node, "Keras 3 would leave this model unbuilt", fix)


@load_old_models.also(references={f"{SUPPORT_PACKAGE}.keras_yaml.{name}" for name in _OF_YAML})
def describe_in_yaml(reference: Reference, module: Module) -> Iterator[Finding]:
    name = last_part(reference.name)
    if fix := to_helper(module, reference, f"{_OF_YAML[name]}.{name}"):
        yield module.safe(reference.node, "Keras 3 describes a model in another way", fix)


@load_old_models.also(calls={"pickle.load", "pickle.loads", "joblib.load", "dill.load"})
def stop_at_old_pickles(call: Call, module: Module) -> Iterator[Finding]:
    if name := pickled_keras(program_of(module).strings, module):
        advice = "Delete it, or keep plain data in it, such as `history.history`"
        yield module.manual(call.node, f"`{name}` holds objects of Keras 2. {advice}")
