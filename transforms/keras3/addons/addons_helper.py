import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Fix, Kind, Module, Reference, rule
from tfcodemod.names.dotted import SUPPORT_PACKAGE, last_part

from .._spelling import from_root, to_helper
from ..operations._places import places_of
from ..optimizers._optimizers import touches_the_rate
from ..training._arguments import Arguments, swapped
from ..training._program import program_of

_HELPERS = {
    "tfa_activations": "addons_activations",
    "tfa_layers": "addons_layers",
    "tfa_losses": "addons_objectives",
    "tfa_metrics": "addons_objectives",
    "tfa_optimizers": "addons_optimizers",
}
_OF_KERAS = {
    "GroupNormalization": "keras.layers.GroupNormalization",
    "SpectralNormalization": "keras.layers.SpectralNormalization",
    "mish": "keras.activations.mish",
    "tanhshrink": "keras.activations.tanh_shrink",
}
_WITH_ONE_KERNEL = re.compile(r"Dense|Conv(olution)?[123]D(Transpose)?")
_WITH_TENSORFLOW = {f"{SUPPORT_PACKAGE}.addons_{area}" for area in ("images", "text", "triplets")}


@rule("addons-helper", references={f"{SUPPORT_PACKAGE}.{file}" for file in _HELPERS})
def move_to_keras_3(reference: Reference, module: Module) -> Iterator[Finding]:
    """A part of tensorflow-addons becomes Keras's own where that agrees, and else a helper."""
    _, file, *rest = reference.name.split(".")
    if not rest:
        return
    name, node, call = rest[0], reference.node, module.call_of(reference.node)
    is_named = isinstance(node, ast.alias | ast.Name)
    if call and (why := _objection(name, call, module)):
        yield module.manual(node, why)
    elif name.startswith("Triplet"):
        yield module.tie(node, "the triplet losses are written in TensorFlow")
    elif name == "WeightNormalization":
        yield module.tie(node, "on other backends, its first batch sets other weights")
    if name in _OF_KERAS:
        fix = _own(reference, _OF_KERAS[name], module)
    elif call and not is_named and (plain := _as_own(name, call, module)):
        fix = plain
    elif call and name == "SigmoidFocalCrossEntropy" and _is_compiled(call, module):
        fix = swapped(reference, "addons_objectives.CompiledFocalLoss", module, for_all=False)
    else:
        member = name.removesuffix("1D").removesuffix("2D")
        fix = Fix.of(to_helper(module, reference, f"{_HELPERS[file]}.{member}"))
    if fix.edits:
        yield module.safe(node, f"`{name}` now builds on Keras 3", fix)


def _objection(name: str, call: Call, module: Module) -> str:
    if name in ("LAMB", "RectifiedAdam") and len(call.node.args) > 3:
        return "the arguments have other positions now. Name them"
    if name == "WeightNormalization":
        inner = call.argument(0, "layer")
        kinds = {last_part(it.name) for it in module.values_of(inner)} if inner else {""}
        is_plain = all(map(_WITH_ONE_KERNEL.fullmatch, kinds))
        return "" if is_plain else "only a `Dense` or a convolution is normalized. Make it here"
    if name.endswith("Normalization") and program_of(module).has_masks:
        return "Keras 3 may leave masked steps out of the statistics. Normalize before the mask"
    return ""


def _own(reference: Reference, name: str, module: Module) -> Fix:
    node = reference.node
    if isinstance(node, ast.alias):
        statement = module.parent(node)
        assert isinstance(statement, ast.Import | ast.ImportFrom)
        return module.redirect_import(statement, {node: name})
    text, fix = from_root(module, name, node)
    return Fix() if isinstance(node, ast.Name) else Fix.of(module.replace(node, text), fix)


def _as_own(name: str, call: Call, module: Module) -> Fix | None:
    return _as_own_adamw(call, module) if name == "AdamW" else _as_own_score(name, call, module)


def _as_own_adamw(call: Call, module: Module) -> Fix | None:
    """Keras's multiplies `weight_decay` by the rate, which a constant rate can make up for."""
    positions = "weight_decay learning_rate beta_1 beta_2 epsilon amsgrad"
    given, program = Arguments(call, module, positions), program_of(module)
    decay, rate = given.get("weight_decay"), given.get("learning_rate")
    is_simple = all(it.arg in positions.split() for it in call.node.keywords)
    if not (decay and is_simple) or touches_the_rate(program) or program.has_sparse_gradients:
        return None
    if any(it and module.kinds_of(it) != {Kind.FLOAT} for it in (decay, rate)):
        return None
    text, fix = from_root(module, "keras.optimizers.AdamW", call.node)
    divided = module.wrap(decay, "", f" / {module.text_of(rate) if rate else 0.001}")
    return Fix.of(module.replace(call.node.func, text), fix, divided, given.fix(""))


def _as_own_score(name: str, call: Call, module: Module) -> Fix | None:
    """Keras's own needs labels of two axes, which those of several classes have."""
    if name not in ("F1Score", "FBetaScore") or call.has_hidden_arguments:
        return None
    further = "beta threshold" if name == "FBetaScore" else "threshold"
    given = Arguments(call, module, f"num_classes average {further} name")
    if given.literal("num_classes") in (1, ..., None):
        return None
    given.drop("num_classes")
    text, fix = from_root(module, f"keras.metrics.{name}", call.node)
    return Fix.of(module.replace(call.node.func, text), fix, given.fix(f"average {further} name"))


def _is_compiled(call: Call, module: Module) -> bool:
    """Whether it goes to a `compile`, where Keras 3 cannot add an unreduced loss to others."""
    program = program_of(module)
    is_used = any(module.call_of(use) for use in module.uses_of(call.node))
    return "compile" in program.words and not is_used and not call.keyword("reduction")


@move_to_keras_3.also(references=_WITH_TENSORFLOW)
def note_the_tie(reference: Reference, module: Module) -> Iterator[Finding]:
    call = module.call_of(reference.node)
    if call and any(map(places_of(module).is_surely_symbolic, call.node.args)):
        yield module.manual(call.node, "this takes no symbolic tensor now: call it in a layer")
    if not reference.is_import:
        yield module.tie(reference.node, f"`{last_part(reference.name)}` is written in TensorFlow")
