import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.values.containers import elements, parts_of
from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Fix, Module, Part, rule

from .._ranks import has_one_unit, ranks_of
from .._values import kinds_of
from ._arguments import Arguments, as_function, passed_to
from ._program import LOOKUPS, program_of
from ._receivers import (
    bases_of_class,
    has_one_tensor_as_output,
    is_on_model,
    may_be_on_model,
    may_be_own_method,
    may_have_several_outputs,
)

_QUEUE = "max_queue_size workers use_multiprocessing"
_FIT = "x y batch_size epochs verbose callbacks validation_split validation_data shuffle "
_OF_GENERATOR = "x steps_per_epoch epochs verbose callbacks validation_data validation_steps"
_POSITIONS = {
    "fit": f"{_FIT} class_weight sample_weight initial_epoch steps_per_epoch validation_steps",
    "evaluate": "x y batch_size verbose sample_weight steps callbacks",
    "predict": "x batch_size verbose steps callbacks",
    "train_on_batch": "x y sample_weight class_weight",
    "test_on_batch": "x y sample_weight",
    "fit_generator": _OF_GENERATOR,
    "evaluate_generator": f"x steps callbacks {_QUEUE} verbose",
    "predict_generator": f"x steps callbacks {_QUEUE} verbose",
}
_ONLY_OF_KERAS = ("epochs", "steps_per_epoch", "steps", "validation_steps", *_QUEUE.split())
_DATA = {Kind.ARRAY, Kind.DATASET, Kind.TENSOR, Kind.LIST, Kind.TUPLE, Kind.DICT}
_TAKE_FLAT_INPUTS = {
    *"Input InputLayer input_shape input_dim batch_input_shape Embedding call".split(),
    *LOOKUPS,
}
_BY_ELEMENT = re.compile(r"(?i)m[as]e|mean_?(squared|absolute)_?error|huber(_loss)?")
_ENCODERS = {"LabelEncoder", "LabelBinarizer", "OneHotEncoder", "get_dummies"}
_KEEPS_THE_TYPE = re.compile(r"train_test_split$|^numpy\.(array|asarray|reshape|delete)$")
_MESSAGE = "Keras 3 takes its data, or gives its results, in another way"


@rule("fit-arguments", methods=set(_POSITIONS))
def feed_as_before(call: Call, module: Module) -> Iterator[Finding]:
    """`fit`, `evaluate` and `predict` get the batches that they got, and give the same results.

    Their `_generator` forms and `workers` go. A generator or a `Sequence` passes through a helper
    where it may yield lists, or where an epoch has a given number of steps.
    """
    given = Arguments(call, module, _POSITIONS[call.method])
    method = call.method.removesuffix("_generator")
    if not may_be_on_model(call, module):
        return
    is_plain = method == call.method and not any(name in given for name in _ONLY_OF_KERAS)
    if may_be_own_method(call, module):
        if is_plain and "_" not in method:
            return
        if Kind.METHOD in module.kinds_of(call.node.func):
            advice = f"Rename the project's own `{call.method}`"
            yield module.manual(call.attribute, f"this may or may not be Keras's method. {advice}")
            return
    if why := _objection(call, given, module):
        yield module.manual(call.node, why)
        return
    edits: list[Part] = []
    given.drop(*_QUEUE.split(), "reset_metrics")
    given.rename("generator", "x")
    if call.method == "fit" and "y" in given and "steps_per_epoch" in given:
        helper = as_function(call, "feeding.fit_arrays", module)
        yield module.safe(
            call.attribute, _MESSAGE, helper, _counts(given, module), given.fix("x y")
        )
        return
    is_quiet = method != call.method or (method == "predict" and is_on_model(call, module))
    is_quiet = is_quiet and method != "fit" and not call.has_hidden_arguments
    if is_quiet and "verbose" not in given:
        if method != call.method or program_of(module).is_on_tensorflow_1:
            given.add("verbose=0")
    streams = list(_streams(call, given, module))
    edits += [
        streams,
        _arrays(given, module),
        _only_outputs(call, given, module),
        _weights_by_output(call, given, module),
        _counts(given, module),
    ]
    wants_list = method in ("evaluate", "train_on_batch", "test_on_batch") and not call.is_discarded
    if (
        wants_list
        and "return_dict" not in given
        and may_have_several_outputs(call.receiver, module)
    ):
        edits.append(as_function(call, f"multi_output.{method}", module))
    elif method != call.method:
        edits.append(module.rename_attribute(call.attribute, method))
    if (fix := Fix.of(edits, given.fix(_POSITIONS[method]))).edits:
        yield module.safe(call.attribute, _MESSAGE, fix)
    if any("feeding.batches" in key for it in streams for key in it.needs):
        if any(call.keyword(it) for it in ("steps", "steps_per_epoch", "validation_steps")):
            yield module.tie(call.attribute, "other backends read ahead, and skip batches")


def _objection(call: Call, given: Arguments, module: Module) -> str:
    program = program_of(module)
    steps = "steps_per_epoch" if call.method == "fit" else "steps"
    if call.method.endswith("_generator") and call.has_hidden_arguments:
        return f"`{call.method}` is gone, and its arguments differ. Write them out"
    if len(call.node.args) > len(_POSITIONS[call.method].split()):
        return "the arguments have other positions now. Name them"
    if given.literal("reset_metrics", True) is not True:
        return "Keras 3 resets the metrics at each batch. Average the results yourself"
    if "y" in given and steps in given:
        is_streamed = _may_be_stream(given.get("validation_data"), module)
        if (
            program.is_on_tensorflow_1
            or is_streamed
            or (call.has_hidden_arguments and steps != "steps")
        ):
            return f"`{steps}` cuts arrays into other batches now. Leave it out"
    if (weights := given.get("class_weight")) and is_on_model(call, module):
        if any(isinstance(it, ast.Dict) for it in getattr(weights, "values", ())):
            return "`class_weight` now serves only one output. Pass `sample_weight`"
        if module.kinds_of(weights).isdisjoint({Kind.DICT, Kind.UNKNOWN, Kind.NONE}):
            return "`class_weight` was ignored unless it was a dict. Pass one, or leave it out"
    return ""


def _streams(call: Call, given: Arguments, module: Module) -> Iterator[Fix]:
    """Passes generators and Sequences through the helper, which takes over their count of steps."""
    program, method = program_of(module), call.method.removesuffix("_generator")
    data = given.get("x") or given.get("generator")
    goes_on = "goes_on=True" if program.is_on_tensorflow_1 else ""
    is_stream = method != call.method or ("y" not in given and _may_be_stream(data, module))
    if program.standalone == (2, 2) and method == call.method:
        return  # It took generators only in the `_generator` forms.
    if data and is_stream and "_" not in method:
        count = "steps_per_epoch" if method == "fit" else "steps"
        is_sure = method != call.method or is_on_model(call, module) or count in given
        if (is_sure or "epochs" in given) and (count in given or _may_hold_lists(data, module)):
            if method == "predict":
                yield passed_to(data, "feeding.inputs", module, given.take(count))
            else:
                shuffle = (given.take("shuffle") or "True") if method == "fit" else "False"
                is_sequence = module.kinds_of(data) != {Kind.GENERATOR}
                options = [f"shuffle={shuffle}" * (shuffle != "False"), goes_on] * is_sequence
                yield _batches(data, count, options, given, module)
                if method == "fit" and shuffle == "False" and _may_be_other(data, module):
                    given.add("shuffle=False")
    checks = given.get("validation_data")
    if checks and method == "fit" and _may_be_stream(checks, module):
        if "validation_steps" in given or _may_hold_lists(checks, module):
            yield _batches(checks, "validation_steps", [goes_on], given, module)


def _batches(
    data: ast.expr, count: str, options: list[str], given: Arguments, module: Module
) -> Fix:
    """A dataset comes out of the helper as it went in, so `fit` may need the count as well."""
    steps = given.get(count)
    text = module.text_of(steps) if steps else ""
    if not _may_be_other(data, module):
        given.drop(count)
    return passed_to(data, "feeding.batches", module, text, *options)


def _may_be_other(data: ast.expr, module: Module) -> bool:
    """Whether it can be an array or a dataset."""
    call = module.parent(data)
    call = module.parent(call) if isinstance(call, ast.keyword) else call
    program = program_of(module)
    if isinstance(call, ast.Call) and module.call(call).method.endswith("_generator"):
        is_first = data in call.args[:1] or getattr(module.parent(data), "arg", "") == "generator"
        if program.standalone or (is_first and "data" not in program.words):
            return False
    return not module.kinds_of(data) <= {Kind.GENERATOR, Kind.INSTANCE}


def _may_be_stream(data: ast.expr | None, module: Module) -> bool:
    kinds = kinds_of(module, data) if data else frozenset()
    if kinds & {Kind.GENERATOR, Kind.INSTANCE, Kind.ITERATOR}:
        return True
    program = program_of(module)
    if kinds & _DATA or isinstance(data, ast.Subscript | ast.BinOp):
        return False
    if Kind.OBJECT in kinds and data:
        return any("keras" in value.name for value in module.values_of(data))
    is_hinted = "fit_generator" in program.words or "steps_per_epoch" in program.keywords
    makers = {"Sequence", "ImageDataGenerator", "TimeseriesGenerator"}
    return Kind.UNKNOWN in kinds and (
        not makers.isdisjoint(program.words) or (is_hinted and program.has_generators)
    )


def _may_hold_lists(data: ast.expr, module: Module) -> bool:
    """Keras's own iterators give tuples. An own Sequence may also count its epochs."""
    if kinds_of(module, data) & {Kind.GENERATOR, Kind.ITERATOR}:
        return True
    program = program_of(module)
    classes = [value.at for value in module.values_of(data) if value.kind is Kind.INSTANCE]
    if Kind.UNKNOWN in module.kinds_of(data):
        classes += program.subclasses("Sequence", module)
        if not classes:
            return "ImageDataGenerator" not in program.words
    return bool(classes)


def _arrays(given: Arguments, module: Module) -> Iterator[Fix]:
    nodes = [given.get(name) for name in ("x", "y", "sample_weight")]
    if isinstance(checks := given.get("validation_data"), ast.Tuple | ast.List):
        nodes += checks.elts
    inputs = nodes[:1] + nodes[3:4]
    for node in filter(None, nodes):
        lists = [value for value in module.values_of(node) if value.kind is Kind.LIST]
        held = {value.kind for value in elements(module.inference, lists)}
        is_written = all(parts_of(module.inference, value) for value in lists)
        is_written = is_written and not held & {Kind.INT, Kind.FLOAT, Kind.STRING, Kind.LIST}
        is_listed = isinstance(node, ast.Call) and module.call(node).method == "tolist"
        is_listed |= node in inputs and _may_be_text(node, module)
        if _is_a_column(node, node in inputs, module):
            yield passed_to(node, "feeding.column", module)
        elif is_listed or (lists and not is_written and not held <= {Kind.ARRAY, Kind.TENSOR}):
            is_by_input = program_of(module).is_on_tensorflow_1 and (is_listed or Kind.LIST in held)
            yield passed_to(node, f"feeding.arrays{'_by_input' * is_by_input}", module)
        elif _may_hold_objects(node, module):
            yield passed_to(node, "feeding.numbers", module)


def _may_hold_objects(node: ast.expr, module: Module) -> bool:
    """Whether it may be cut out of a table that has a column of text."""
    program = program_of(module)
    if not (program.is_on_tensorflow_1 and "pandas" in program.words):
        return False
    pending, seen = [node], {node}
    while pending and not _ENCODERS.isdisjoint(program.words):
        match part := pending.pop():
            case ast.Attribute(attr="values") | ast.Call(ast.Attribute(attr="to_numpy")):
                return True
            case ast.Subscript(whole) | ast.Call(ast.Attribute(whole, "copy")):
                sources = [whole]
            case ast.Name():
                made = module.definitions.defining(part)
                sources = [it.value for it in made if isinstance(it, ast.Assign)]
            case ast.Call(callee, given) if _KEEPS_THE_TYPE.search(module.name_of(callee)):
                sources = given
            case _:
                sources = []
        pending += (it for it in sources if it not in seen)
        seen.update(sources)
    return False


def _is_a_column(node: ast.expr, is_input: bool, module: Module) -> bool:
    """Whether it is flat, and Keras 3 would not give it the second axis that it got."""
    program = program_of(module)
    if getattr(module.parent(node), "arg", "") == "sample_weight":
        return False
    if is_input:
        is_shapeless = _TAKE_FLAT_INPUTS.isdisjoint(program.words | program.keywords)
        if "give_flat_data_an_axis" in program.words and "train_step" not in program.words:
            is_array = not (module.is_kind(node, Kind.LIST) or _may_be_stream(node, module))
            if is_array and ranks_of(node, module) & {1, None}:
                return True
        return is_shapeless and "Dense" in program.words and ranks_of(node, module) == {1}
    by_element = any(map(_BY_ELEMENT.fullmatch, program.strings | program.words))
    return by_element and ranks_of(node, module) == {1} and not has_one_unit(program, module)


def _may_be_text(node: ast.expr, module: Module) -> bool:
    """Keras 3 takes no array of NumPy's own strings."""
    has_lookup = not {*LOOKUPS, "feature_column"}.isdisjoint(program_of(module).words)
    may_be_array = not kinds_of(module, node).isdisjoint({Kind.ARRAY, Kind.DICT, Kind.UNKNOWN})
    return has_lookup and may_be_array and not _may_be_stream(node, module)


def _only_outputs(call: Call, given: Arguments, module: Module) -> Iterator[Part]:
    """Keras 3 takes labels by an output's name only where a model has several, or a dict."""
    checks = given.get("validation_data")
    labels = [given.get("y"), *(checks.elts[1:2] if isinstance(checks, ast.Tuple) else ())]
    for node in labels:
        if isinstance(node, ast.Dict) and len(node.keys) == 1 and node.keys[0]:
            if has_one_tensor_as_output(call.receiver, module):
                start, end = module.tree.outer_span(node.values[0])
                yield module.replace((module.tree.start(node), start), "")
                yield module.replace((end, module.tree.end(node)), "")


def _weights_by_output(call: Call, given: Arguments, module: Module) -> Part:
    weights, labels = given.get("sample_weight"), given.get("y")
    if not (weights and labels and Kind.DICT in module.kinds_of(weights)):
        return None
    model = module.text_of(call.receiver)
    both = (
        [weights] if isinstance(labels, ast.Dict) and len(labels.keys) == 1 else [weights, labels]
    )
    return [passed_to(it, "multi_output.by_output", module, model) for it in both]


def _counts(given: Arguments, module: Module) -> Iterator[Fix]:
    for steps in filter(None, map(given.get, ("steps", "steps_per_epoch", "validation_steps"))):
        kinds, text = module.kinds_of(steps), module.text_of(steps)
        is_divided = "/" in text.replace("//", "") and not text.startswith(("int(", "math.ceil("))
        if Kind.FLOAT in kinds or (is_divided and Kind.INT not in kinds):
            yield passed_to(steps, "feeding.whole", module)


@feed_as_before.also(nodes={ast.ClassDef})
def stop_at_taken_name(node: ast.ClassDef, module: Module) -> Iterator[Finding]:
    for store in module.attributes_named("num_batches"):
        if isinstance(store.ctx, ast.Store) and node in module.ancestors(store):
            if any(
                base.endswith(("Sequence", "Iterator")) for base in bases_of_class(node, module)
            ):
                yield module.manual(store, "a `Sequence` now has a `num_batches`. Rename this one")
