import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.project.facts import Era
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Finding, Fix, Module, needs_support, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from .._startup import end_of_imports
from ._initializers import is_random, is_used_again
from ._logits import is_told_of_logits, may_activate_twice
from ._release import TESTED_KERAS, Release, release_of
from ._restoring import places_in, restores_standalone, restoring_key
from ._successors import keras_name

_RECURRENT = {"RNN", "SimpleRNN", "GRU", "LSTM", "ConvLSTM2D"}
_AUGMENTS = set(
    "apply_affine_transform random_rotation random_shear random_shift random_zoom".split()
)
_MOVES_PIXELS = {f"{name}_range" for name in "rotation width_shift height_shift shear zoom".split()}
_CHANGED_OPTIMIZERS = {"adagrad", "rmsprop", "nadam"}  # the others compute what they did
_SEEDS = ("tensorflow.random.set_seed", "keras.utils.set_random_seed")
# A model that declares its input adds the axis itself, and these layers never took flat data.
_SHOWS_THE_RANK = re.compile(
    "input_shape|input_dim|Input|Conv|Flatten|Embedding|LSTM|GRU|RNN|mnist"
)
_REASONS = {
    "name_weights_after_recurrent_layer": "a checkpoint's `lstm/kernel` is now "
    "`lstm/lstm_cell/kernel`",
    "transform_images_by_row": "augmentation now swaps the rows and columns of a transformation",
    "count_masked_steps": "a masked loss is now divided by fewer steps",
    "attend_to_masked_steps": "`MultiHeadAttention` now leaves out the masked steps by itself",
    "draw_weights_from_tensorflow": "an initializer now ignores `tf.random.set_seed`, and gives "
    "the same values at each use",
    "count_seeds_up": "an initializer with a seed now gives other values, and the same at each use",
    "give_flat_data_an_axis": "flat data now reaches the first layer as it is",
    "match_logits_to_loss": "cross-entropy now takes the logits behind any softmax or sigmoid",
    "name_metrics_as_in_graphs": "in eager mode `acc` is now logged as `accuracy`",
    "name_legacy_optimizers": "an optimizer that is given by name now computes other steps",
}


@rule("keras-behavior", nodes={ast.Module})
def restore_old_behavior(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Where tf-keras computes other numbers or names than the old Keras did, and no argument
    brings them back, a call after the imports does.

    Standalone Keras differs in many ways, such as the names of layers, the averages of batch
    normalisation and where seeds come from, so one call restores all that can touch the program.
    `tf.keras` differs in a few, and a file gets a call for each that it depends on.
    """
    release = release_of(module)
    if release is None or module.facts.is_shared:
        return
    if restores_standalone(module):
        major, minor = release.version
        message = f"Keras {major}.{minor} named, seeded and trained layers in its own way"
        for place in places_in(module)[:1]:
            yield from _call(module, "keras_standalone", f"restore_{major}_{minor}", place, message)
    elif module.facts.signs & Sign.KERAS or "set_seed" in module.flow.flow["calls"]:
        for change, node in dict(reversed(list(_changes(module, release)))).items():
            yield from _call(module, "keras_behavior", change, node, _REASONS[change])


def _changes(module: Module, release: Release) -> Iterator[tuple[str, ast.AST]]:
    for call in map(module.call, module.flow.calls):
        name = last_part(keras_name(call.name))
        keywords = {keyword.arg for keyword in call.node.keywords}
        if name in _RECURRENT and release.on_tensorflow_1 and module.facts.in_graph_mode:
            yield "name_weights_after_recurrent_layer", call.node
        moves = keywords & _MOVES_PIXELS or call.has_hidden_arguments
        if name in _AUGMENTS or (name == "ImageDataGenerator" and moves):
            if release.version < (2, 9):
                yield "transform_images_by_row", call.node
        if name == "Masking" or (name == "Embedding" and "mask_zero" in keywords):
            if release.version < (2, 10):
                yield "count_masked_steps", call.node
                if module.inference.modules_that("call", "MultiHeadAttention", module.path):
                    yield "attend_to_masked_steps", call.node
        if not release.is_standalone and is_told_of_logits(call, module):
            if may_activate_twice(release.version, module):
                yield "match_logits_to_loss", call.node
        if not release.on_tensorflow_1 and release.version < (2, 10):
            yield from ((change, call.node) for change in _before_2_10(call, module, release))
        if call.method == "compile":
            yield from (
                (change, call.node) for change in _changes_to_compile(call, module, release)
            )


def _before_2_10(call: Call, module: Module, release: Release) -> Iterator[str]:
    if release.is_standalone:
        return
    if is_random(call) and call.keyword("seed"):
        yield from ["count_seeds_up"] * (release.version >= (2, 7))
    elif call.name in _SEEDS or (is_random(call) and is_used_again(call.node, module)):
        yield "draw_weights_from_tensorflow"
    elif call.method == "fit" and release.version < (2, 7) and module.calls_named("Dense"):
        yield from ["give_flat_data_an_axis"] * (not _SHOWS_THE_RANK.search(module.text))


def _changes_to_compile(call: Call, module: Module, release: Release) -> Iterator[str]:
    optimizer, loss = call.argument(0, "optimizer"), call.argument(1, "loss")
    if loss is None or call.name:
        return
    named = str(module.literal_of(optimizer)).lower() if optimizer else "rmsprop"
    if (2, 0) <= release.version < (2, 11) and named in _CHANGED_OPTIMIZERS:
        yield "name_legacy_optimizers"
    is_binary = "binary" in module.text_of(loss).lower()
    if release.version < (2, 4) and is_binary and "softmax" in module.text.lower():
        yield "match_logits_to_loss"
    if module.era is Era.TF1_EAGER and call.argument(2, "metrics"):
        yield "name_metrics_as_in_graphs"


def _call(module: Module, file: str, function: str, at: ast.AST, message: str) -> Iterator[Finding]:
    source = f"{SUPPORT_PACKAGE}.{file}"
    used = [one.name for one in module.references if one.name.startswith(f"{source}.")]
    if f"{source}.{function}" in used or (used and file == "keras_standalone"):
        return
    edits = []
    for last in (end_of_imports(module, place) for place in places_in(module)):
        lines = [f"from {SUPPORT_PACKAGE} import {file}", "", f"{file}.{function}()"]
        # The import joins the others, and the call follows `disable_v2_behavior()`.
        ranked = zip((module.lines_after(last, line) for line in lines), (-1, 1, 2), strict=True)
        edits += [edit._replace(rank=edit.rank + shift) for edit, shift in ranked]
    if edits:
        fix = Fix.of(edits, needs_support(f"{file}.{function}"), Fix(packages=(TESTED_KERAS,)))
        if file == "keras_standalone":
            fix = Fix.of(fix, Fix(provides=(restoring_key(module),)))
        yield module.safe(at, message, fix)
