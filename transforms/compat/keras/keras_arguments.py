import ast
import re
from collections.abc import Iterator
from functools import cache

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Module, Part, rule
from tfcodemod.names.dotted import last_part

from ._receivers import may_be_on_model
from ._release import changes, is_plain, release_of
from ._steps import steps_per_epoch

_DATA_FORMATS = {"tf": '"channels_last"', "th": '"channels_first"', "default": "None"}
_CONVOLUTION = re.compile(r"(?:Separable|De)?[Cc]onv(?:olution|LSTM)?([23])D(?:Transpose)?")
_CONVOLUTIONS_1D = {"Conv1D", "Convolution1D"}
_KERNEL_KEYWORDS = ("nb_row", "nb_col", "kernel_dim1", "kernel_dim2", "kernel_dim3")
_GENERATOR_METHODS = {"fit_generator", "evaluate_generator", "predict_generator"}


@rule("keras-arguments", calls={"keras"})
def update_arguments(call: Call, module: Module) -> Iterator[Finding]:
    """Standalone Keras 2 still took the arguments of Keras 1, and tf-keras does not.

    Most now fail, such as `border_mode`, `nb_epoch` and `Model(input=...)`. One is silent:
    `Conv2D(32, 3, 3)` had a kernel of 3 by 3, and now has a stride of 3.
    """
    release = release_of(module)
    if release is None:
        return
    name = last_part(call.name)
    is_layer = call.name.startswith(("keras.layers.", "keras.legacy.layers."))
    if not call.name.startswith("keras.backend."):
        yield from _renamed_keywords(call, name, module)
    convolution = _CONVOLUTION.fullmatch(name) if is_layer else None
    if convolution and release.is_standalone and is_plain(call):
        yield from _kernel_size(call, int(convolution[1]), module)
    if name == "Input" and release.is_standalone:
        yield from _one_shape(call, module)
    if is_layer and name in _CONVOLUTIONS_1D:
        yield from _input_shape(call, module)


@update_arguments.also(methods={"fit", *_GENERATOR_METHODS})
def update_training_arguments(call: Call, module: Module) -> Iterator[Finding]:
    release = release_of(module)
    if release is None or not may_be_on_model(call, module):
        return
    yield from _renamed_keywords(call, f".{call.method}", module)
    if samples := call.keyword("samples_per_epoch"):
        yield steps_per_epoch(call, samples, module)
    if call.method in _GENERATOR_METHODS - {"fit_generator"} and release.is_standalone:
        names = ("max_queue_size", "workers", "use_multiprocessing", "verbose")
        later = call.node.args[2:]
        if later and module.kind_of(later[0]) is Kind.INT:
            named = (_named(one, name, module) for one, name in zip(later, names, strict=False))
            yield module.safe(later[0], "`callbacks` now comes before `max_queue_size`", named)


@update_arguments.also(methods={"add_weight"})
def name_the_shape(call: Call, module: Module) -> Iterator[Finding]:
    if len(call.node.args) != 1 or call.keyword("shape") or not release_of(module):
        return
    first = call.node.args[0]
    is_shape = module.kind_of(first) in (Kind.TUPLE, Kind.LIST) or call.keyword("name")
    if is_shape and not module.inference.modules_that("define", call.method):
        if not isinstance(first, ast.Starred):
            yield module.safe(first, "the name now comes first", _named(first, "shape", module))


@update_arguments.also(methods={"get_updates"})
def name_loss_and_parameters(call: Call, module: Module) -> Iterator[Finding]:
    arguments = call.node.args
    has_constraints = len(arguments) == 3 or (len(arguments) == 2 and call.keyword("loss"))
    if not (has_constraints and release_of(module)):
        return
    makers = {value.name for value in module.values_of(call.receiver)}
    is_of_keras = all(maker.startswith("keras.optimizers.") for maker in makers)
    if is_of_keras or not module.inference.modules_that("define", call.method):
        yield module.safe(
            call.node,
            "`get_updates(params, constraints, loss)` is now `get_updates(loss, params)`",
            _named(arguments[0], "params", module),
            module.remove_argument(call.node, arguments[1]),
            (_named(loss, "loss", module) for loss in arguments[2:]),
        )


@update_arguments.also(methods={"compile"})
def rename_cosine_loss(call: Call, module: Module) -> Iterator[Finding]:
    loss = call.argument(1, "loss")
    if isinstance(loss, ast.Constant) and loss.value in ("cosine", "cosine_proximity"):
        message = f"the loss `{loss.value!s}` is now `cosine_similarity`"
        fix = module.replace(
            loss, module.text_of(loss).replace(str(loss.value), "cosine_similarity")
        )
        release = release_of(module)
        if release and release.is_standalone:
            yield module.safe(loss, message, fix)
        elif release:
            guess = "minus the cosine is taken to be meant, though TensorFlow 1.15 gave plus"
            yield module.unsafe(loss, f"{message}; {guess}", fix)


def _named(argument: ast.expr, name: str, module: Module) -> Part:
    return module.wrap(module.tree.outer_span(argument), f"{name}=", "")


@cache
def _new_keywords(name: str) -> dict[str, str | None]:
    rows = (row for pattern, row in changes("keywords").items() if re.fullmatch(pattern, name))
    return {old: new for row in rows for old, new in row.items()}


def _renamed_keywords(call: Call, name: str, module: Module) -> Iterator[Finding]:
    renames = _new_keywords(name)
    for keyword in call.node.keywords:
        if keyword.arg not in renames:
            continue
        old, new = keyword.arg, renames[keyword.arg]
        if old == "mode" and module.literal_of(keyword.value) != 0:
            advice = "for each batch's own statistics, call the layer with `training=True`"
            yield module.manual(keyword, f"`mode` is gone: {advice}")
        elif new is None:
            removal = module.remove_argument(call.node, keyword)
            yield module.safe(keyword, f"`{old}` is gone, and did nothing in Keras 2", removal)
        else:
            value = _data_format(keyword.value, module) if old == "dim_ordering" else None
            fix = module.rename_keyword(keyword, new), value
            yield module.safe(keyword, f"`{old}` is now `{new}`", fix)


def _data_format(value: ast.expr, module: Module) -> Part:
    if isinstance(value, ast.Constant):
        return module.replace(value, _DATA_FORMATS.get(str(value.value), module.text_of(value)))
    table = ", ".join(f'"{old}": {new}' for old, new in _DATA_FORMATS.items())
    return module.wrap(value, f"{{{table}}}[", "]")


def _kernel_size(call: Call, rank: int, module: Module) -> Iterator[Finding]:
    message = "the sizes of a kernel are now one argument, and the next one is the stride"
    given = call.node.args[1:]
    keywords = [keyword for name in _KERNEL_KEYWORDS if (keyword := call.keyword(name))]
    if any(isinstance(argument, ast.Starred) for argument in call.node.args):
        return
    if len(given) >= rank and not keywords:
        if Kind.TUPLE not in module.kinds_of(given[0]) | module.kinds_of(given[1]):
            span = module.tree.outer_span(given[0])[0], module.tree.outer_span(given[rank - 1])[1]
            shapes = (module.remove_argument(call.node, shape) for shape in given[rank:])
            yield module.safe(span, message, module.wrap(span, "(", ")"), shapes)
    elif len(keywords) == rank and not given:
        first, *others = sorted(keywords, key=module.tree.start)
        sizes = ", ".join(module.text_of(keyword.value) for keyword in keywords)
        removals = (module.remove_argument(call.node, keyword) for keyword in others)
        yield module.safe(first, message, module.replace(first, f"kernel_size=({sizes})"), removals)
    elif keywords:
        yield module.manual(keywords[0], f"{message}: write `kernel_size=(...)`")


def _one_shape(call: Call, module: Module) -> Iterator[Finding]:
    shape, whole = call.argument(0, "shape"), call.keyword("batch_shape")
    if shape and whole and module.kind_of(whole.value) is Kind.TUPLE and len(call.node.args) < 2:
        removal = module.remove_argument(call.node, call.keyword("shape") or shape)
        yield module.safe(shape, "`batch_shape` overruled `shape`, and now excludes it", removal)


def _input_shape(call: Call, module: Module) -> Iterator[Finding]:
    if width := call.keyword("input_dim"):
        length = call.keyword("input_length")
        steps = module.text_of(length.value) if length else "None"
        yield module.safe(
            width,
            "`input_dim` and `input_length` are now `input_shape`",
            module.rename_keyword(width, "input_shape"),
            module.wrap(module.tree.outer_span(width.value), f"({steps}, ", ")"),
            module.remove_argument(call.node, length) if length else None,
        )
