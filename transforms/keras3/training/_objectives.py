"""The losses and metrics that are given to `compile`."""

import ast
import dataclasses
import re
from collections.abc import Iterator

from tfcodemod.analysis.values.containers import elements
from tfcodemod.analysis.values.kinds import Kind, Value
from tfcodemod.api import Finding, Fix, Module, use_support
from tfcodemod.names.dotted import last_part

from .._spelling import from_root
from ._arguments import passed_to
from ._program import Program, program_of
from ._receivers import keras_part

_FUNCTIONS = {Kind.FUNCTION, Kind.METHOD}
_RENAMED = {
    "kullback_leibler_divergence": "kl_divergence",
    "logcosh": "log_cosh",
    "huber_loss": "huber",
}
# As metrics, Keras 3 lacks these, or does not fit flat labels to them.
_OF_LOSSES = {
    *_RENAMED,
    *"kld KLD kl_divergence log_cosh huber poisson hinge squared_hinge bce BCE".split(),
    *"binary_crossentropy binary_focal_crossentropy".split(),
}
_LOGGED_AS = {
    "accuracy": "acc",
    "mae": "mean_absolute_error",
    "mse": "mean_squared_error",
    "mape": "mean_absolute_percentage_error",
    "msle": "mean_squared_logarithmic_error",
}
_CROSSENTROPIES = {
    f"{kind}_crossentropy" for kind in ("binary", "categorical", "sparse_categorical")
}
_WANT_CLASSES = re.compile(r"one_hot|sparse|gather|squeeze|equal|bincount")
_FROM_LOGITS = "cross-entropy is computed from logits, and has no bound"
_MINUS_ONE = "a label of 0 now counts as -1"
_ADVICE = "Give it here by its name, or as a function"
_WHY = "Keras 3 would compute or name this in another way"


def _leaves(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.List | ast.Tuple | ast.Dict):
        for part in node.values if isinstance(node, ast.Dict) else node.elts:
            yield from _leaves(part)
    else:
        yield node


def _name(node: ast.expr, module: Module) -> str:
    """Of one of Keras's own, however it is given."""
    literal = module.literal_of(node)
    return literal if isinstance(literal, str) else last_part(keras_part(module.name_of(node)))


def _quoted(node: ast.expr, text: str, module: Module) -> str:
    quote = module.text_of(node)[-1] if isinstance(node, ast.Constant) else '"'
    return f"{quote}{text}{quote}"


def loss_steps(given: ast.expr, module: Module) -> Iterator[Finding]:
    for node in _leaves(given):
        name = _name(node, module)
        if _is_unreduced(node, module):
            message = "Keras 2 descended the sum of an unreduced loss, and Keras 3 the mean"
            yield module.manual(node, f'{message}. Pass `reduction="sum"`')
        fixes = [_clipped(node, name, module)]
        if name in _RENAMED and not module.name_of(node):
            fixes.append(Fix.of(module.replace(node, _quoted(node, _RENAMED[name], module))))
        if "count_masked_steps" in (program := program_of(module)).words or (
            program.standalone == (2, 3) and program.has_masks
        ):
            yield from _masked(node, name, fixes, module)
        elif program.standalone == (2, 2) and _has_sample_weights(program):
            if name or module.kinds_of(node) <= _FUNCTIONS:
                fixes.append(_around(node, "MeanOfWeighted", module))
            elif not isinstance(node, ast.Constant):
                yield module.manual(node, f"weights of zero did not count in this loss. {_ADVICE}")
        elif any(_wants_classes(value, module) for value in module.values_of(node)):
            floats = "keeps_integers=False" if program.is_on_tensorflow_1 else ""
            fixes.append(passed_to(node, "label_shapes.Loss", module, floats))
        if module.is_modern and fixes[0].edits:
            yield module.remark(node, _MINUS_ONE if "hinge" in name else _FROM_LOGITS)
            del fixes[0]
        if (fix := Fix.of(fixes)).edits:
            yield module.safe(node, _WHY, fix)


def _is_unreduced(loss: ast.expr, module: Module) -> bool:
    program = program_of(module)
    is_left_to_keras = not {"compiled_loss", "compute_loss", "train_step"}.isdisjoint(program.words)
    if "train_step" in program.members and "loss" in program.attributes and not is_left_to_keras:
        if len(list(program.sites("fit", module))) <= 1:
            return False  # The one model that is trained calls the loss itself.
    made = (it for it in module.values_of(loss) if it.kind is Kind.OBJECT)
    sites = filter(None, map(module.inference.site_of, made))
    ways = (it for site in sites for it in site.argument(None, "reduction"))
    return any(last_part(it.name).lower() == "none" and it.kind is not Kind.NONE for it in ways)


def _clipped(node: ast.expr, name: str, module: Module) -> Fix:
    program = program_of(module)
    takes_softmax = "match_logits_to_loss" in program.words and name == "binary_crossentropy"
    if not (program.standalone or takes_softmax):
        return Fix()
    is_hinge = name in ("hinge", "squared_hinge") and program.standalone == (2, 2)
    if (is_hinge or name in _CROSSENTROPIES) and (
        isinstance(node, ast.Constant) or module.name_of(node)
    ):
        text, fix = use_support(module, f"clipped_losses.{name}", node)
        return Fix.of(module.replace(node, text), fix)
    is_open = not name and module.kinds_of(node) - _FUNCTIONS - {Kind.OBJECT, Kind.INSTANCE}
    is_named = not _CROSSENTROPIES.isdisjoint(program.strings | program.words)
    if name in _CROSSENTROPIES or (is_open and is_named):
        return passed_to(node, "clipped_losses.get", module)
    return Fix()


def _masked(node: ast.expr, name: str, fixes: list[Fix], module: Module) -> Iterator[Finding]:
    program = program_of(module)
    pools = {"Flatten", "GlobalAveragePooling1D", "GlobalMaxPooling1D", "GlobalMaxPool1D"}
    ends_in_vector = not pools.isdisjoint(program.words) or (
        "return_sequences" not in program.keywords
        and not {"LSTM", "GRU", "SimpleRNN"}.isdisjoint(program.words)
    )
    if ends_in_vector and "TimeDistributed" not in program.words:
        return
    if module.is_modern:
        yield module.remark(node, "a masked loss is the mean of the steps that are not masked")
    elif name or module.kinds_of(node) <= _FUNCTIONS:
        fixes.append(_around(node, "MeanOverAllSteps", module))
    else:
        yield module.manual(node, f"masked steps counted in this loss's mean. {_ADVICE}")


def _has_sample_weights(program: Program) -> bool:
    return not {"sample_weight", "sample_weight_mode"}.isdisjoint(program.keywords)


def _around(node: ast.expr, helper: str, module: Module) -> Fix:
    """Outside of any other helper that the loss is passed to."""
    fix = passed_to(node, f"label_shapes.{helper}", module)
    first, last = fix.edits
    edits = first._replace(rank=first.rank - 1), last._replace(rank=last.rank + 1)
    return dataclasses.replace(fix, edits=edits)


def _wants_classes(value: Value, module: Module) -> bool:
    """Whether an own loss may index its labels, or take them for class numbers."""
    if value.kind not in _FUNCTIONS or not value.at:
        return False
    function = module.inference.function(value.at)
    name = function["positional"][value.kind is Kind.METHOD :][:1]
    terms = module.project.flow(value.at.path)["terms"]
    labels: set[int] = set()
    for number, term in enumerate(terms):
        if [*term] == ["parameter", value.at.number, *name]:
            labels.add(number)
        elif term[0] in ("item", "slice") and term[1] in labels:
            return True
        elif term[0] == "call" and not labels.isdisjoint([*term[2], *term[3].values()]):
            callee = str(terms[term[1]][-1])
            if _WANT_CLASSES.search(callee) and not callee.endswith("_crossentropy"):
                return True
    return False


def _has_long_names(program: Program) -> bool:
    is_graph = program.is_on_tensorflow_1 and program.standalone != (2, 3)
    return is_graph or "name_metrics_as_in_graphs" in program.words


def metric_steps(given: ast.expr, loss: ast.expr | None, module: Module) -> Iterator[Finding]:
    program = program_of(module)
    names = {_name(node, module) for node in _leaves(loss)} if loss else set()
    is_binary = program.is_on_tensorflow_1 and "binary_crossentropy" in names
    for node in _leaves(given):
        name = _name(node, module)
        if name in ("ce", "crossentropy", "cosine", "cosine_proximity"):
            yield module.manual(node, f"Keras 3 has no metric `{name}`. Name the one that is meant")
        elif name in ("acc", "accuracy") and _is_rounded(names, module):
            logged = _LOGGED_AS.get(name, name) if _has_long_names(program) else name
            text, fix = use_support(module, "label_shapes.RoundedAccuracy", node)
            made = f"{text}({_quoted(node, logged, module)}{', is_binary=True' * is_binary})"
            yield module.safe(node, _WHY, module.replace(node, made), fix)
        elif is_binary and name in ("acc", "accuracy") and len(names) > 1:
            advice = "Name it for each output, as `binary_accuracy` or `categorical_accuracy`"
            if not _has_one_unit_sigmoids(program, module):
                yield module.manual(node, f"the loss chose the kind of accuracy. {advice}")
            elif (fix := _metric(node, name, False, module)).edits:
                yield module.safe(node, _WHY, fix)
        elif (fix := _metric(node, name, is_binary, module)).edits:
            yield module.safe(node, _WHY, fix)


def _is_rounded(losses: set[str], module: Module) -> bool:
    """Whether standalone Keras may have rounded an output that is no probability."""
    program = program_of(module)
    if not program.standalone or len(losses) > 1 or "categorical" in "".join(losses):
        return False
    has_sigmoid = any(it.endswith("sigmoid") for it in program.strings | program.words)
    if "binary_crossentropy" in losses:
        return not has_sigmoid and "softmax" not in program.strings | program.words
    return any(
        not any(it.name.endswith(("sigmoid", "softmax")) for it in site.argument(1, "activation"))
        and (site.argument(1, "activation") or not has_sigmoid)
        for site in program.sites("Dense", module)
        if any(it.name == "1" for it in site.argument(0, "units"))
    )


def _has_one_unit_sigmoids(program: Program, module: Module) -> bool:
    """Whether each sigmoid is in a Dense layer of one unit, for which Keras 3 guesses rightly."""
    sigmoids = [
        site
        for name in ("Dense", "Activation", "Conv1D", "Conv2D", "Conv3D", "Convolution2D")
        for site in program.sites(name, module)
        for term in (*site.positional, *site.keywords.values())
        if any(value.name.endswith("sigmoid") for value in site.values(term))
    ]
    units = ({value.name for value in site.argument(0, "units")} for site in sigmoids)
    return bool(sigmoids) and all(each == {"1"} for each in units)


def _metric(node: ast.expr, name: str, is_binary: bool, module: Module) -> Fix:
    program = program_of(module)
    logged = _LOGGED_AS.get(name, name) if _has_long_names(program) else name
    by_size = "by_batch_size=True" if program.standalone == (2, 2) else ""
    is_text = isinstance(module.literal_of(node), str)
    if is_binary and name in ("acc", "accuracy") and not _has_one_unit_sigmoids(program, module):
        text, fix = from_root(module, "keras.metrics.BinaryAccuracy", node)
        return Fix.of(module.replace(node, f"{text}(name={_quoted(node, logged, module)})"), fix)
    if is_text and name in _OF_LOSSES:
        text, fix = use_support(module, "label_shapes.Metric", node)
        new, old = (_quoted(node, it, module) for it in (_RENAMED.get(name, name), name))
        arguments = new if name not in _RENAMED and name.count("_") else f"{new}, {old}"
        return Fix.of(module.replace(node, f"{text}({arguments})"), fix)
    if is_text:
        if name[:1].isupper() and name not in ("MSE", "MAE", "MAPE", "MSLE", "Accuracy"):
            logged = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=K)(?=C)", "_", name).lower()
        new = _quoted(node, logged, module)
        return Fix.of(module.replace(node, new) if logged != name else None)
    kinds = module.kinds_of(node)
    if kinds <= _FUNCTIONS or name in _OF_LOSSES:
        return passed_to(node, "label_shapes.Metric", module, by_size)
    if name or kinds <= {Kind.OBJECT, Kind.INSTANCE, Kind.NONE} or isinstance(node, ast.Starred):
        return Fix()
    held = elements(module.inference, module.values_of(node)) if kinds == {Kind.LIST} else ()
    if {it.kind for it in held} == {Kind.OBJECT}:
        return Fix()
    short = sorted(program.strings & _LOGGED_AS.keys()) if _has_long_names(program) else []
    renamed = ", ".join(f'"{it}": "{_LOGGED_AS[it]}"' for it in short)
    return passed_to(node, "label_shapes.metrics", module, renamed and f"{{{renamed}}}", by_size)
