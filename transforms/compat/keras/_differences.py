"""Which differences of standalone Keras can touch a program, judged by the words in its text.

A word in a comment counts too: a patch too many costs some lines, and one too few costs numbers.
"""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Module
from tfcodemod.names.dotted import SUPPORT_PACKAGE
from tfcodemod.syntax.builtin_names import STANDARD_MODULES

# What no word shows is added to the text as one of these.
_SUBCLASS, _COMPUTED = "<subclass>", "<computed argument of compile>"
_SEED = r"seed|set_state"
_PICKLE = r"pickle|\bcopy\.|deepcopy|import copy|joblib|dill|multiprocessing|concurrent|shelve"
_GENERATOR = r"_generator\b|\byield\b|\.flow|Sequence\b|Generator"
_SAVES = rf"save|load_weights|checkpoint|{_PICKLE}"
_OPTIMIZERS = "SGD RMSprop Adagrad Adadelta Adam Adamax Nadam".split()
_UNNAMED_ARGUMENTS = r"\s*\((\s*\*|(?:[^=\n()]|\([^()\n]{0,80}\)){0,80}[,\n]|.{0,200}\*\*)"
_DECAY = rf"decay|{_COMPUTED}|({'|'.join(_OPTIMIZERS)}){_UNNAMED_ARGUMENTS}"
_RESUMES = rf"{_DECAY}|{_PICKLE}|{_SUBCLASS}|\.set_weights"

# For each patch that `keras_standalone` makes, what a program that it touches must mention.
_PATCHES = {
    "always_take_the_learning_phase": "uses_learning_phase",
    "call_own_initializers_plainly": r"initializer|(\b|[a-z]_)init\b|add_weight",
    "clip_probabilities": rf"crossentropy|\bb?ce\b|{_COMPUTED}",
    "correct_moving_variance": "BatchNormalization",
    "count_masked_steps": "mask",
    "debias_moving_averages": "BatchNormalization",
    "find_standalone_optimizers": r"\.compile\b|optimizers",
    "freeze_models_without_their_layers": r"trainable\b",
    "give_own_layers_plain_shapes": _SUBCLASS,
    "initialize_all_variables": r"(?-i:Variable\b)|get_variable|tf\.layers|slim|contrib",
    "keep_added_losses_in_a_list": r"\._losses\b|_per_input_losses",
    "let_layers_be_edited": r"\.name\b|bound_nodes|setattr",
    "let_metrics_be_appended": "metrics_tensors",
    "let_own_layers_list_their_weights": _SUBCLASS,
    "load_grus_of_one_bias": "load_model|model_from_",
    "move_channels_last_on_a_cpu": "channels_first|dim_ordering|data_format",
    "name_metrics_as_given": r"\.compile\b",
    "name_weights_after_recurrent_layer": "RNN|LSTM|GRU",
    "negate_cosine_metric": f"cosine|{_COMPUTED}",
    "number_layers_from_one": rf"{_SAVES}|summary|get_layer|\.name|_names|to_json|to_yaml|config"
    r"|TensorBoard|plot_model|to_dot|graph|(?<!et)[._]weights|(?-i:\bModel\b)"
    r"|\.(in|out)puts?\b|get_(in|out)put|[a-z]_\d+\b|\.op\b|variables|backend",
    "pass_logs_by_position": "LambdaCallback|on_batch_",
    "pickle_as_hdf5": _PICKLE,
    "resize_by_corners": "bilinear|interpolation",
    "round_for_accuracy": rf"\bacc\b|accuracy|{_COMPUTED}",
    "save_as_hdf5": _SAVES,
    "save_own_layers_without_their_arguments": _SUBCLASS,
    "seed_from_numpy": _SEED,
    "share_one_session": "thread|concurrent|multiprocessing|asyncio|server",
    "show_validation_data_to_callbacks": r"\.validation_data|TensorBoard",
    "shuffle_the_last_order": _SEED,
    "skip_zero_weights": rf"(sample|class)_weight|mask|_on_batch|validation_data|{_GENERATOR}",
    "slice_sparse_matrices": r"\bsparse\b|scipy|sklearn",
    "start_variables_from_others": r"(?<!np)(?<!numpy)\.(variable|zeros|ones|eye)\(|_variable\("
    r"|keras\.backend import",
    "sum_activity_losses": "activity_?regulari",
    "take_hinge_labels_as_given": rf"(?<!categorical_)hinge|{_COMPUTED}",
    "track_no_attributes": _SUBCLASS,
    "transform_images_by_row": "ImageDataGenerator|apply_affine|transform_matrix"
    "|random_(rotation|shear|shift|zoom)",
    "trust_declared_output_shapes": f"Lambda|{_SUBCLASS}",
    "validate_in_order": "validation_",
    "weigh_batch_metrics": rf"{_COMPUTED}|(?-i:\bModel\b)|top_k",
    "weigh_generated_batches": _GENERATOR,
}
_TRAINS = r"\.(compile|fit)"
_ALSO = {
    "round_for_accuracy": rf"mean_|\bm[as][pl]?e\b|hinge|logcosh|poisson|y_pred|{_COMPUTED}"
    r"|\A(?![\s\S]*(sigmoid|softmax))",
    "shuffle_the_last_order": r"\.fit\b",
    "skip_zero_weights": _TRAINS,
    "weigh_batch_metrics": _TRAINS,
    "weigh_generated_batches": _TRAINS,
}
# The same for the parts of `keras_optimizers`.
_OF_OPTIMIZERS = {
    **{name: rf"\b{name}\b|{_COMPUTED}|{_PICKLE}" for name in _OPTIMIZERS},
    "get_gradients": rf"clip|Embedding|gather|Lambda|get_(updates|gradients)|{_SUBCLASS}|{_DECAY}",
    "get_updates": rf"{_DECAY}|{_SUBCLASS}",
    **dict.fromkeys(("__init__", "__getattr__"), f"learning_rate|callback|{_RESUMES}"),
    "_create_all_weights": _RESUMES,
    "set_weights": _RESUMES,
}
# These make models, or reach parts of Keras, that the text does not spell out.
_OPAQUE = re.compile(
    r"load_model|model_from_|from_config|deserialize|applications|scikit_learn|to_estimator"
    r"|import_module|__import__|__dict__|run_(path|module)|load_source|spec_from_file|%run"
    r"|(?<![\w.])(getattr|eval|exec|execfile|globals|vars)\b\s*[(\w]"
)
_SETS_UP = r".*(restore_2_|keras_behavior|disable_v2_behavior|get_logger|environ|seed\()"
_ACTS = re.compile(rf"^(?!def |class |from |import |{_SETS_UP})[a-zA-Z_][^\n(]*\(", re.MULTILINE)
_MAKE_NO_MODELS = frozenset(
    "IPython PIL absl click cv2 gensim gym h5py imageio joblib keras keras_preprocessing librosa "
    "matplotlib nltk numpy pandas pylab requests scipy seaborn six skimage sklearn tensorflow "
    f"tf_keras tqdm yaml {SUPPORT_PACKAGE}".split()
)
_NO_LAYERS = {"object", "Callback", "Sequence", "Exception", "TestCase", "Enum"}


def is_touched(texts: Mapping[str, str], project: ProjectFacts) -> bool:
    """Whether any patch may matter to the modules that have these texts."""
    return not idle_parts(texts, project, ()).issuperset(_PATCHES)


def words_of(path: str, reader: Module) -> str:
    """Stands for the text of another module: each of its names and strings, read and called."""
    flow = reader.project.flow(path)
    words = [*flow["stores"], *(name for each in flow["classes"] for name in each["members"])]
    for number in range(len(flow["terms"])):
        for part in reader.inference.term(Ref(path, number))[1:]:  # The cache notes what is read.
            words += part if isinstance(part, dict) else [part] * isinstance(part, str)
    action = "" if flow["functions"] else "run()\n"
    return action + "".join(f" .{word} {word}()" for word in words)


def idle_parts(
    texts: Mapping[str, str], project: ProjectFacts, compilers: Iterable[Module]
) -> set[str]:
    """The definitions of the support modules that cannot matter. `compilers` call `compile`."""
    if is_open_ended(texts, project):
        return set()
    has_subclass = any(set(project.outlines[path].bases) - _NO_LAYERS for path in texts)
    is_computed = not all(is_plain for module in compilers for is_plain in _arguments(module))
    text = "\n".join([*texts.values(), _SUBCLASS * has_subclass, _COMPUTED * is_computed])
    return {
        name
        for name, pattern in (_PATCHES | _OF_OPTIMIZERS).items()
        if not all(re.search(each, text, re.IGNORECASE) for each in (pattern, _ALSO.get(name, "")))
    }


def is_open_ended(texts: Mapping[str, str], project: ProjectFacts) -> bool:
    return any(_is_opaque(path, text, project) for path, text in texts.items())


def _is_opaque(path: str, text: str, project: ProjectFacts) -> bool:
    """Whether code that we do not see takes part: a library's, or that of this library's users."""
    index, outline = project.modules, project.outlines[path]
    is_installed = project.layout.support_name(path) != SUPPORT_PACKAGE
    if is_installed and index.is_package(posixpath.dirname(path)):
        return True
    if project.facts[path].is_entry and not (outline.is_script or _ACTS.search(text)):
        return True
    libraries = (
        (index.library_name(path, name) or "").partition(".")[0]
        for name in outline.imports
        if not index.imported(path, name)
    )
    is_foreign = any(name not in _MAKE_NO_MODELS | STANDARD_MODULES for name in libraries)
    return is_foreign or bool(_OPAQUE.search(text))


def _arguments(module: Module) -> Iterator[bool]:
    """For each argument of a `compile`, whether the text says which part of Keras it is."""
    for call in map(module.call, module.flow.calls):
        if call.method == "compile" and not call.name:
            pending = [*call.node.args, *(keyword.value for keyword in call.node.keywords)]
            for node in pending:
                if isinstance(node, ast.List | ast.Tuple | ast.Dict):
                    pending += node.values if isinstance(node, ast.Dict) else node.elts
                elif not (isinstance(node, ast.Constant) or module.name_of(node)):
                    yield all(
                        value.kind is Kind.OBJECT and "optimizers." in value.name
                        for value in module.values_of(node)
                    )
