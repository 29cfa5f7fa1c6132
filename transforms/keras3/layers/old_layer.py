import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Reference, rule, use_support
from tfcodemod.names.dotted import last_part

from .._arguments import given
from .._origin import Family, family_of
from .._spelling import is_passed_on, to_helper

_MERGES = set("Add Subtract Multiply Average Maximum Minimum Concatenate".split())
_MERGES |= {name.lower() for name in _MERGES}
_RECURRENT = {"RNN", "SimpleRNN", "GRU", "LSTM", "Bidirectional"}
_AS_IN_STEPS = {"Dense", "Dropout", "Flatten", "Activation", "Conv1D", "Conv2D", "MaxPooling2D"}
_TAKE_INDICES = {"gather", "gather_nd", "take", "one_hot", "embedding_lookup", "sequence_mask"}
_GONE = {"predict_classes": "keras_layers", "DenseFeatures": "feature_columns"}
_NOT_NUMERIC = {"bucketized_column", "embedding_column", "indicator_column"}
_SLOPE = "the slope of `hard_sigmoid` is 1/6 in Keras 3, and was 0.2"
_SAVERS = {"save", "save_model", "save_hdf5", "to_json", "ModelCheckpoint"}
_LOADERS = ("load_model", "model_from_json")
_HOMES = {"keras.layers", "keras.activations.hard_sigmoid", "tf_legacy.keras_removed"}


@rule("old-layer", references=_HOMES)
def keep_what_the_layer_did(reference: Reference, module: Module) -> Iterator[Finding]:
    """A layer that computes something else in Keras 3 becomes a short subclass, where it matters.

    That is `hard_sigmoid`; recurrent, merging and attention layers in a program with masks;
    `TimeDistributed` around more than a plain layer; and `Lambda` on integers. `--modern` takes
    Keras 3's own.
    """
    name = last_part(reference.name)
    file, why, is_optional = _helper_for(name, reference, module)
    if not file or (isinstance(reference.node, ast.alias) and is_passed_on(reference.node, module)):
        return
    if name == "MultiHeadAttention" and "attend_to_masked_steps" in family_of(module).words:
        name += "29"
    elif name == "DenseFeatures" and _NOT_NUMERIC & family_of(module).words:
        name = "CategoricalFeatures"
    if module.is_modern and is_optional:
        yield from [module.remark(reference.node, why)] * (not reference.is_import)
    elif fix := to_helper(module, reference, f"{file}.{name}"):
        yield module.safe(reference.node, why, fix)


def _helper_for(name: str, reference: Reference, module: Module) -> tuple[str, str, bool]:
    family = family_of(module)
    if name == "hard_sigmoid":
        return "keras_layers", _SLOPE, True
    if name in _GONE:
        return _GONE[name], f"Keras 3 has no `{name}`", False
    if name == "RandomCrop":
        return "keras_layers", "outside training, Keras 3 leaves the images as they are", False
    if name in _MERGES and family.has_masks:
        return "keras_masks", "Keras 3 keeps a step if any input does, and not if all do", True
    if name == "MultiHeadAttention" and family.has_masks:
        return "keras_masks", "Keras 3's attention treats masks in another way", True
    if name in _RECURRENT and family.has_masks and _needs_the_mask(family):
        return "keras_masks", "a recurrent layer of Keras 3 drops the mask", True
    if name == "TimeDistributed" and (family.has_masks or _wraps_more(module)):
        return "keras_layers", "Keras 3 runs the layer step by step, and drops the mask", True
    if name == "Lambda" and _is_rebuilt(family, module):
        return "saved_lambda", "Keras 3 cannot rebuild a `Lambda` from its description", False
    if name == "Lambda" and _may_pass_integers(family):
        return "keras_layers", "Keras 3's `Lambda` is traced on floats", False
    return "", "", False


def _is_rebuilt(family: Family, module: Module) -> bool:
    """What one program saves, another may load."""
    is_saved = not _SAVERS.isdisjoint(family.words)
    is_loaded = is_saved and any(module.project.modules_that("call", it) for it in _LOADERS)
    return is_loaded or not {"clone_model", "from_config"}.isdisjoint(family.words)


def _needs_the_mask(family: Family) -> bool:
    hidden = "RNN" in family.words or "initial_state" in family.keywords
    return hidden or "return_sequences" in family.keywords


def _may_pass_integers(family: Family) -> bool:
    names = family.strings | family.words
    is_fed = "Input:dtype" in family.keywords and bool(names & {"int32", "int64", "uint8"})
    return is_fed or bool(family.words & _TAKE_INDICES)


def _wraps_more(module: Module) -> bool:
    calls = map(module.call, module.calls_named("TimeDistributed"))
    inner = (call.argument(0, "layer") for call in calls)
    names = (module.name_of(it.func) if isinstance(it, ast.Call) else "" for it in inner)
    return any(last_part(name) not in _AS_IN_STEPS for name in names)


@keep_what_the_layer_did.also(nodes={ast.Module})
def keep_the_slope(_: ast.Module, module: Module) -> Iterator[Finding]:
    nodes = module.nodes(ast.Constant) if "hard_sigmoid" in module.text else ()
    for node in (it for it in nodes if it.value == "hard_sigmoid"):
        parent = module.parent(node)
        is_argument = isinstance(parent, ast.keyword) and "activation" in (parent.arg or "")
        is_argument |= isinstance(parent, ast.Call) and module.name_of(parent.func).startswith(
            "keras."
        )
        if module.is_modern:
            yield module.remark(node, _SLOPE)
        elif is_argument or isinstance(parent, ast.arguments | ast.Assign | ast.List):
            text, fix = use_support(module, "keras_layers.hard_sigmoid", node)
            yield module.safe(node, _SLOPE, module.replace(node, text), fix)
        else:
            yield module.manual(node, f"{_SLOPE}: pass the name straight to the layer")


@keep_what_the_layer_did.also(calls={"keras.layers.Lambda"})
def find_the_output_shape(call: Call, module: Module) -> Iterator[Finding]:
    shape = given(call, "output_shape")
    if shape and not family_of(module).standalone:
        if call.keyword("output_shape") or len(call.node.args) == 2:
            message = "`tf.keras` took no note of this shape, and Keras 3 would"
            yield module.safe(shape, message, module.remove_argument(call.node, shape))
    elif isinstance(shape, ast.List):
        yield module.safe(shape, "a list now means several outputs", module.pass_to(shape, "tuple"))
