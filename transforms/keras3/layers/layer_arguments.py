import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Fix, Kind, Module, Part, rule, use_support
from tfcodemod.names.dotted import last_part

from .._arguments import given, literal
from .._origin import family_of
from .._spelling import spelled
from .._tables import changes, signature

_HOMES = (
    "Input activations applications constraints datasets initializers layers regularizers utils"
)
_COUNTS = ("units", "filters", "output_dim")
_ANY = "any"
_HEEDS_THE_TYPE = re.compile(
    r"GradientTape|from_(tensor_slices|tensors|generator)|constant|convert_to_tensor|reduce_\w+"
    r"|matmul|concat|tobytes|savez?_compressed|savez"
)


@rule("layer-arguments", calls={f"keras.{home}" for home in _HOMES.split()})
def pass_what_keras_3_takes(call: Call, module: Module) -> Iterator[Finding]:
    """Arguments get their new names, those that have moved are named, and idle ones go.

    A fraction or a tensor as a number of units becomes an `int`, and a lone size a tuple.
    """
    old, new = signature(call.name, "v2"), signature(call.name)
    if not (old and new):
        return
    name = last_part(call.name)
    renamed, idle = _rows("renamed keywords", name), _rows("idle keywords", name)
    edits: list[Part] = []
    has_moved = False
    for position, (node, was) in enumerate(zip(call.node.args, old.positional, strict=False)):
        now = renamed.get(was, was)
        has_moved = has_moved or new.positional[position : position + 1] != (now,)
        if has_moved and not isinstance(node, ast.Starred):
            edits.append(module.wrap(module.tree.outer_span(node), f"{now}=", ""))
    for keyword in call.node.keywords:
        if keyword.arg in renamed:
            edits.append(module.rename_keyword(keyword, renamed[keyword.arg]))
        elif idle.get(keyword.arg or "") in (_ANY, repr(literal(keyword.value))):
            yield module.safe(
                keyword, "this does nothing", module.remove_argument(call.node, keyword)
            )
    counts = (*_COUNTS, "input_dim") if name == "Embedding" else _COUNTS
    for count in filter(None, (given(call, it) for it in counts)):
        if _is_no_integer(count, module):
            edits.append(module.pass_to(count, "int"))
    axes = given(call, "axis") if name == "BatchNormalization" else None
    if isinstance(axes, ast.List | ast.Tuple) and len(axes.elts) == 1:
        edits.append(module.replace(axes, module.text_of(axes.elts[0])))
    if "Pool" in name and (padding := given(call, "padding")):
        edits.append(_in_lower_case(padding, module))
    for shape in filter(None, (given(call, "shape"), given(call, "input_shape"))):
        if name in ("Input", "InputLayer") and is_one_size(shape, module):
            edits.append(as_tuple(shape, module))
    if (fix := Fix.of(edits)).edits:
        yield module.safe(call.node.func, f"Keras 3's `{name}` takes other arguments", fix)


@pass_what_keras_3_takes.also(calls={"keras.utils.to_categorical"})
def keep_the_type(call: Call, module: Module) -> Iterator[Finding]:
    """`fit` casts the 64 bits that it now gives, and TensorFlow's own functions do not."""
    dtype, family = call.argument(2, "dtype"), family_of(module)
    is_seen = "dtype" in family.attributes or any(map(_HEEDS_THE_TYPE.fullmatch, family.words))
    if (labels := call.argument(0, "y")) and Kind.TENSOR in module.kinds_of(labels):
        text, fix = module.spell("numpy.asarray", labels)
        yield module.safe(labels, "a tensor now gives a tensor", module.pass_to(labels, text), fix)
        is_seen = True
    users = map(module.parent, module.uses_of(call.node))
    if dtype or is_seen or any(isinstance(it, ast.BinOp) for it in users):
        text = module.text_of(dtype) if dtype else '"float32"'
        removal = module.remove_argument(call.node, dtype) if dtype else None
        cast = module.append_to(call.node, f".astype({text})")
        yield module.safe(call.node, "this now gives 64 bits", removal, cast)


@pass_what_keras_3_takes.also(nodes={ast.keyword})
def name_the_color_mode(keyword: ast.keyword, module: Module) -> Iterator[Finding]:
    call = module.parent(keyword)
    if keyword.arg == "grayscale" and isinstance(call, ast.Call):
        if re.fullmatch(r"keras\..*\.load_img", module.name_of(call.func)):
            if module.call(call).keyword("color_mode") or literal(keyword.value) is False:
                return
            choice = f' if {module.text_of(keyword.value)} else "rgb"'
            mode = '"grayscale"' + choice * (literal(keyword.value) is not True)
            edits = (
                module.rename_keyword(keyword, "color_mode"),
                module.replace(keyword.value, mode),
            )
            yield module.safe(keyword, "`grayscale` is now a `color_mode`", edits)


@pass_what_keras_3_takes.also(nodes={ast.keyword})
def make_the_regularizer(keyword: ast.keyword, module: Module) -> Iterator[Finding]:
    if (keyword.arg or "").endswith("regularizer") and literal(keyword.value) == "l1_l2":
        text, fix = spelled(module, "keras.regularizers.L1L2", keyword)
        edit = module.replace(keyword.value, f"{text}(0.01, 0.01)")
        yield module.safe(keyword, "Keras 3 does not know this name", edit, fix)


@pass_what_keras_3_takes.also(nodes={ast.keyword})
def sum_activity_losses(keyword: ast.keyword, module: Module) -> Iterator[Finding]:
    if keyword.arg == "activity_regularizer" and family_of(module).standalone:
        message = "standalone Keras did not divide an activity loss by the size of the batch"
        if module.is_modern:
            yield module.remark(keyword, f"{message}, and Keras 3 does")
        elif isinstance(keyword.value, ast.Call):
            text, fix = use_support(module, "keras_layers.Summed", keyword)
            yield module.safe(keyword, message, module.pass_to(keyword.value, text), fix)
        elif literal(keyword.value) is not None:
            yield module.manual(keyword, f"{message}: make the regularizer here")


@pass_what_keras_3_takes.also(methods={"get_initial_state"})
def ask_for_a_size_alone(call: Call, module: Module) -> Iterator[Finding]:
    inputs, size = call.argument(0, "inputs"), call.argument(1, "batch_size")
    dtype = call.argument(2, "dtype")
    if call.name or call.method in family_of(module).members or call.has_hidden_arguments:
        return
    if dtype and not re.search(r"float32|float[xs]?\(|dtype", module.text_of(dtype)):
        return  # The last stage stops at it.
    if size and literal(size) is not None:
        text, fix = module.text_of(size), Fix()
    elif inputs and literal(inputs) is not None:
        shape, fix = spelled(module, "keras.ops.shape", call.node)
        text = f"{shape}({module.text_of(inputs)})[0]"
    else:
        return
    if inputs or dtype:
        span = module.tree.end(call.attribute), module.tree.end(call.node)
        edit = module.replace(span, f"(batch_size={text})")
        yield module.safe(call.node, "this now takes only the size of the batch", edit, fix)


def _rows(section: str, name: str) -> dict[str, str]:
    rows = (row for names, row in changes(section).items() if re.fullmatch(names, name))
    return {old: new for row in rows for old, new in row.items()}


def _in_lower_case(node: ast.expr, module: Module) -> Part:
    texts = [it.name for it in module.values_of(node) if it.kind is Kind.STRING]
    if all(it == it.lower() for it in texts):
        return None
    if isinstance(node, ast.Constant):
        return module.replace(node, module.text_of(node).lower())
    return module.append_to(node, ".lower()")


def _is_no_integer(node: ast.expr, module: Module) -> bool:
    is_quotient = isinstance(node, ast.BinOp) and any(
        isinstance(it, ast.Div) for it in ast.walk(node)
    )
    is_tensor = module.kinds_of(node) - {Kind.NONE} == {Kind.TENSOR}
    return is_quotient or is_tensor or Kind.FLOAT in module.kinds_of(node)


def is_one_size(node: ast.expr, module: Module) -> bool:
    match node:
        case ast.Subscript(ast.Attribute(attr="shape"), ast.Constant() | ast.UnaryOp()):
            return True
        case ast.BinOp(ast.Name() | ast.Constant(), ast.Mult(), ast.Name() | ast.Constant()):
            return not module.kinds_of(node) & {Kind.TUPLE, Kind.LIST}
    kinds = module.kinds_of(node)
    return bool(kinds & {Kind.INT, Kind.DIMENSION}) and not kinds & {Kind.TUPLE, Kind.LIST}


def as_tuple(node: ast.expr, module: Module) -> Part:
    span = module.span(node)
    is_grouped = module.tree.outer_span(node) != span
    return module.wrap(span, "", ",") if is_grouped else module.wrap(span, "(", ",)")
