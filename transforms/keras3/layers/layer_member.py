import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, Part, rule, use_support
from tfcodemod.names.dotted import last_part

from .._arguments import given, literal
from .._classes import attribute_of_self, is_on_layer
from .._origin import family_of
from .._spelling import spelled
from .._values import kinds_of, values_of
from ..operations._rows import by_template

_ENDS = ("input", "output")
_MAY_GIVE_SEQUENTIAL = {"Sequential", "load_model", "model_from_json", "clone_model"}
_RENAMED = {"_compute_dtype": "compute_dtype", "vocab_size": "vocabulary_size"}
_ONE_IN_A_LIST = "Keras 3 keeps a list of one tensor a list"
_SEEDS = {"tensorflow.random.set_seed", "keras.utils.set_random_seed", "numpy.random.seed"}


@rule("layer-member", nodes={ast.Module})
def read_the_new_members(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Members of layers, models and weights that have moved are read where they are now.

    These are `output_shape`, `get_output_at(0)`, a `Sequential`'s `input`, a weight's `name`, and
    `reset_states`.
    """
    for end in _ENDS:
        for node in module.attributes_named(f"{end}_shape"):
            if _is_layer(node.value, module) and node.attr not in family_of(module).stores - {
                "input_shape"
            }:
                if _may_be_input_layer(node.value, module):
                    yield _shape_of_input_layer(node, module)
                elif isinstance(node.ctx, ast.Load) and ast.unparse(node.value) != "self":
                    yield _moved(node, f"{end}.shape", module)
        for node in module.attributes_named(end):
            if _may_be_sequential(node.value, module):
                yield _moved(node, f"{end}s[0]", module)
            elif isinstance(node.ctx, ast.Load) and _is_of_open_class(node.value, module):
                yield _through(node, f"{end}_of", f"a `Sequential` has no `{end}` now", module)
            elif end == "input" and _may_be_input_layer(node.value, module):
                yield _through(node, "input_of", "an `InputLayer` no longer has an input", module)
            elif end == "output" and _needs_the_last_graph(node, module):
                yield _through(node, "output_of", "this is of a graph that `add` replaced", module)
        for name, new in {f"get_{end}_at": end, f"get_{end}_shape_at": f"{end}.shape"}.items():
            for call in module.calls_named(name):
                if [literal(it) for it in call.args] == [0] and not _may_be_sequential(
                    module.call(call).receiver, module
                ):
                    span = module.tree.end(call.func) - len(name), module.tree.end(call)
                    yield module.safe(call, f"`{name}` is gone", module.replace(span, new))
    for node in module.attributes_named("output_names"):
        if isinstance(node.ctx, ast.Load) and _may_be_sequential(node.value, module):
            last = module.replace(node, f"[{module.text_of(node.value)}.layers[-1].name]")
            yield module.safe(node, "a `Sequential` no longer has `output_names`", last)
    for node in module.attributes_named("input_names"):
        if isinstance(node.ctx, ast.Load) and Kind.MODEL in kinds_of(module, node.value):
            names = f"[tensor.name for tensor in {module.text_of(node.value)}.inputs]"
            yield module.safe(node, "a model has no `input_names` now", module.replace(node, names))
            yield module.remark(node, "an `Input` without a name now gets another")
    for old, new in _RENAMED.items():
        for node in module.attributes_named(old):
            is_own = old[0] != "_" and Kind.LAYER not in module.kinds_of(node.value)
            if isinstance(node.ctx, ast.Load) and is_on_layer(node.value, module) and not is_own:
                yield _moved(node, new, module)
    for node in module.attributes_named("_name"):
        if isinstance(node.ctx, ast.Store) and (
            _is_layer(node.value, module) or is_on_layer(node.value, module)
        ):
            yield _moved(node, "name", module)
    for old in ("variables", "non_trainable_variables"):  # They now hold seeds and metrics too.
        for node in module.attributes_named(old):
            if isinstance(node.ctx, ast.Load) and is_on_layer(node.value, module):
                yield _moved(node, old.replace("variables", "weights"), module)
    for node in module.attributes_named("name"):
        if _is_weight(node.value, module):
            yield from _by_path(node, module)


def _moved(node: ast.Attribute, new: str, module: Module) -> Finding:
    return module.safe(node, f"`{node.attr}` is now `{new}`", module.rename_attribute(node, new))


def _through(node: ast.Attribute, helper: str, why: str, module: Module, then: str = "") -> Finding:
    text, fix = use_support(module, f"keras_layers.{helper}", node)
    made = f"{text}({module.text_of(node.value)}){then}"
    return module.safe(node, why, module.replace(node, made), fix)


def _may_be_input_layer(node: ast.expr, module: Module) -> bool:
    """A `Sequential` never lists its own."""
    match node:
        case ast.Subscript(ast.Attribute(model, "layers"), ast.Constant(0)):
            return not _may_be_sequential(model, module)
        case ast.Call(ast.Attribute(model, "get_layer")):
            call = module.call(node)
            name, index = (call.argument(*it) for it in enumerate(("name", "index")))
            inputs = (module.call(it).argument(None, "name") for it in module.calls_named("Input"))
            is_named = name and module.text_of(name) in (module.text_of(it) for it in inputs if it)
            return bool(is_named or literal(index) == 0) and not _may_be_sequential(model, module)
    return False


def _needs_the_last_graph(output: ast.Attribute, module: Module) -> bool:
    """A gradient flows from a `Sequential`'s output only to the tensors that it is made from."""
    words = family_of(module).words
    is_measured = getattr(module.parent(output), "attr", "") == "shape"
    if words >= {"Sequential", "add"} and words & {"GradientTape", "gradients"}:
        return _is_layer(output.value, module) and not is_measured
    return False


def _shape_of_input_layer(node: ast.Attribute, module: Module) -> Finding:
    if not family_of(module).standalone:
        return module.manual(
            node, "an `InputLayer` had a list here: read the model's `input_shape`"
        )
    if node.attr == "output_shape":
        return _moved(node, "output.shape", module)
    return _through(node, "input_of", "`input_shape` is now `input.shape`", module, ".shape")


def _is_layer(node: ast.expr, module: Module) -> bool:
    kinds = kinds_of(module, node)
    is_named_so = Kind.UNKNOWN in kinds and "layer" in last_part(ast.unparse(node)).lower()
    return is_named_so or Kind.LAYER in kinds


def _may_be_sequential(node: ast.expr, module: Module) -> bool:
    return {last_part(it.name) for it in values_of(module, node) if it.kind is Kind.MODEL} == {
        "Sequential"
    }


def _is_of_open_class(node: ast.expr, module: Module) -> bool:
    """A model that is loaded, copied or of unknown origin may be a `Sequential`."""
    values = values_of(module, node)
    if any(it.kind is Kind.MODEL and last_part(it.name) in _MAY_GIVE_SEQUENTIAL for it in values):
        return True
    is_named_so = last_part(ast.unparse(node)).lower().endswith("model")
    is_unknown = all(it.kind is Kind.UNKNOWN for it in values)
    return is_named_so and is_unknown and bool(family_of(module).words & _MAY_GIVE_SEQUENTIAL)


def _is_weight(node: ast.expr, module: Module) -> bool:
    found = [it for it in values_of(module, node) if it.kind is Kind.VARIABLE]
    return any(not it.name.startswith("tensorflow.") for it in found)


def _by_path(node: ast.Attribute, module: Module) -> Iterator[Finding]:
    """`dense/kernel:0` is now `sequential/dense/kernel`, so only a search in it is sure to hold."""
    match module.parent(node):
        case ast.Compare(ast.Constant(str(text)), [ast.In() | ast.NotIn()]) if ":" not in text:
            yield _moved(node, "path", module)
        case ast.Compare(_, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()]) as test if (
            test.left is node or isinstance(test.left, ast.Constant)
        ):
            yield _other_name(node, module)
        case ast.Attribute() | ast.Subscript():
            yield _other_name(node, module)
        case _ if module.is_modern or module.era.is_tf1:
            yield _moved(node, "path", module)
            yield module.remark(node, "a weight is now called `model/dense/kernel`")
        case _:
            yield _through(node, "weight_name", "a weight's `name` is now `kernel`", module)
            yield module.remark(node, "the name of a weight in a nested model may be another now")


def _other_name(node: ast.Attribute, module: Module) -> Finding:
    message = "a weight's `name` is now `kernel`, and its `path` `model/dense/kernel`: use one"
    return module.manual(node, message)


@read_the_new_members.also(methods={"read_value", "value"})
def read_the_weight(call: Call, module: Module) -> Iterator[Finding]:
    is_inherited = attribute_of_self(call.receiver) in ("kernel", "bias", "embeddings")
    if (is_inherited or _is_weight(call.receiver, module)) and not call.node.args:
        fix = by_template(call.node, "ops.convert_to_tensor({x})", {"x": call.receiver}, module)
        yield module.safe(call.node, f"a weight has no method `{call.method}` now", fix)


@read_the_new_members.also(calls={"builtins.isinstance"})
def accept_both_variables(call: Call, module: Module) -> Iterator[Finding]:
    if (kind := call.argument(1)) and module.name_of(kind) == "tensorflow.Variable":
        text, fix = spelled(module, "keras.Variable", kind)
        edits = module.wrap(kind, "(", f", {text})")
        yield module.safe(kind, "a weight is no `tf.Variable` now", edits, fix)


@read_the_new_members.also(methods={"reset_states"})
def reset_each_layer(call: Call, module: Module) -> Iterator[Finding]:
    kinds = kinds_of(module, call.receiver)
    if "reset_states" in family_of(module).members and not kinds & {Kind.MODEL, Kind.LAYER}:
        return
    function, fix = use_support(module, "keras_layers.reset_states", call.node)
    arguments = [call.receiver, *filter(None, [call.argument(0, "states")])]
    edit = module.replace(call.node, f"{function}({', '.join(map(module.text_of, arguments))})")
    yield module.safe(call.node, "`reset_states` is gone", edit, fix)


@read_the_new_members.also(calls={"keras.Model", "keras.models.Model"})
def unwrap_a_single_end(call: Call, module: Module) -> Iterator[Finding]:
    """Keras 2 took the one tensor out of the list. In Keras 3, `model.output` keeps it in, and so
    does the model where it is part of another.
    """
    family = family_of(module)
    makers = (it for name in ("Model", "Sequential") for it in family.sites(name, module))
    may_be_nested = len(list(makers)) > 1
    edits: list[Part] = []
    for position, end in enumerate(_ENDS):
        if end in family.attributes or (end == "output" and may_be_nested):
            match call.argument(position, f"{end}s"):
                case ast.List([item]) as items if not isinstance(item, ast.Starred):
                    edits.append(module.replace(items, module.text_of(item)))
                case ast.Attribute(model, "outputs") as items if is_on_layer(model, module):
                    yield _through(items, "output_of", _ONE_IN_A_LIST, module)
    if edits:
        yield module.safe(call.node.func, _ONE_IN_A_LIST, edits)


@read_the_new_members.also(calls={"keras.layers"})
def note_the_state(call: Call, module: Module) -> Iterator[Finding]:
    if literal(given(call, "stateful")):
        yield module.tie(call.node, "on JAX, a stateful layer gives other numbers under `fit`")


@read_the_new_members.also(calls=_SEEDS)
def note_the_seed(call: Call, module: Module) -> Iterator[Finding]:
    if not call.name.startswith("numpy.") or family_of(module).standalone:
        yield module.remark(
            call.node,
            "initial weights, dropout and shuffling now draw other numbers, and only "
            "`keras.utils.set_random_seed` fixes them",
        )
