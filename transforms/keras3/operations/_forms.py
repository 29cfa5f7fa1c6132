"""The calls for which a row alone is not right: they get another row, or none."""

import ast
from collections.abc import Callable
from itertools import accumulate

from tfcodemod.api import Call, Kind, Module
from tfcodemod.names.dotted import last_part

from .._arguments import literal
from .._origin import family_of
from .._values import SYMBOLIC, traces_of
from ._places import places_of
from ._rows import Given, Row, bound, rows_of

_Form = Callable[[Call, Row, Given, Module], Row | None]
# What has to be known while a model is built.
_STATIC = {"shape", "axis", "axes", "multiples", "n", "perm", "pattern", "paddings", "depth", "rep"}
_STATIC |= {"num_or_size_splits", "num_classes", "shift", "k", "dims"}
_STATIC |= {"start", "stop", "limit", "size", "num_rows", "repeats"}
_NEVER_NEGATIVE = {"square", "abs", "exp", "epsilon", "var", "relu", "sigmoid"}
_KEEP_THE_SIGN = {"mean", "sum", "reduce_mean", "reduce_sum", "max"}
_TAKE_ANY_INTEGER = {"cast", "one_hot", "gather"}


def row_for(call: Call, module: Module) -> tuple[Row, Given] | None:
    """By its own name: a helper of `compat` that stands for a function differs from it."""
    name = call.reference.name if call.reference else ""
    name = name.replace("tf_legacy.keras_backend.", "keras.backend.standalone_")
    for row in rows_of(name):
        if (given := bound(call, row)) is not None:
            form = _FORMS.get(last_part(name))
            found = form(call, row, given, module) if form else row
            is_beyond = _has_open_size(given, module) or _is_on_a_list(given, module)
            return (found, given) if found and not is_beyond else None
    return None


def _is_on_a_list(given: Given, module: Module) -> bool:
    """TensorFlow stacks a list of symbolic tensors by itself, and joins one to plain numbers."""
    name, node = next(iter(given.items()), ("values", None))
    items = getattr(node, "elts", ()) if name in ("values", "tensors") else ()
    if any(isinstance(it, ast.List | ast.Tuple) for it in items):
        return True
    if name in ("values", "tensors", "shape", "inputs") or node is None:
        return False
    return Kind.LIST in module.kinds_of(node) and places_of(module).is_symbolic(node)


def _has_open_size(given: Given, module: Module) -> bool:
    sizes = (node for name, node in given.items() if name in _STATIC)
    parts = (it for node in sizes for it in getattr(node, "elts", [node]))
    return any(SYMBOLIC in traces_of(module, it) and not is_batch_size(it, module) for it in parts)


def is_batch_size(node: ast.AST | None, module: Module) -> bool:
    """Whether -1 can stand for it: the `shape(x)[0]` in `reshape(y, (shape(x)[0], ...))`."""
    match node:
        case ast.Subscript(ast.Call(callee, [tensor]), ast.Constant(0)):
            sizes = module.parent(node)
            call = module.parent(sizes) if isinstance(sizes, ast.Tuple | ast.List) else None
            if isinstance(call, ast.Call) and last_part(module.name_of(callee)) == "shape":
                others = [it for it in getattr(sizes, "elts", ()) if it is not node]
                return (
                    last_part(module.name_of(call.func)) == "reshape"
                    and places_of(module).is_symbolic(tensor)
                    and not any(isinstance(it, ast.UnaryOp) for it in others)
                    and not any(SYMBOLIC in traces_of(module, it) for it in others)
                )
    return False


def _function_of(node: ast.AST | None, module: Module) -> str:
    return last_part(module.name_of(node.func)) if isinstance(node, ast.Call) else ""


def _is_never_negative(node: ast.expr, module: Module) -> bool:
    match node:
        case ast.Constant(int() | float()) | ast.BinOp(_, ast.Pow(), ast.Constant(2)):
            return True
        case ast.BinOp(left, ast.Add() | ast.Mult() | ast.Div(), right):
            return _is_never_negative(left, module) and _is_never_negative(right, module)
        case ast.Call(args=arguments) if _function_of(node, module) == "maximum":
            return any(_is_never_negative(it, module) for it in arguments)
        case ast.Call(args=[first, *_]) if _function_of(node, module) in _KEEP_THE_SIGN:
            return _is_never_negative(first, module)
    return _function_of(node, module) in _NEVER_NEGATIVE


def _sqrt(_: Call, row: Row, given: Given, module: Module) -> Row:
    return Row(row.parameters, "sqrt") if _is_never_negative(given["x"], module) else row


def _mean(call: Call, row: Row, given: Given, module: Module) -> Row | None:
    """TensorFlow's mean of integers is an integer."""
    operand = next(iter(given.values()), call.node)
    return None if any(_makes_integers(it, module) for it in module.uses_of(operand)) else row


def _makes_integers(node: ast.AST, module: Module) -> bool:
    made_by = _function_of(node, module)
    is_cast = made_by == "cast" and "int" in ast.unparse(node).rpartition(",")[2]
    return is_cast or made_by in ("argmax", "argmin", "range", "arange")


def _index(call: Call, row: Row, given: Given, module: Module) -> Row:
    """Keras gives 32 bits, which matters where the result meets other integers."""
    parent = module.parent(call.node)
    user = _function_of(parent, module)
    peers = [_function_of(it, module) for it in parent.args] if isinstance(parent, ast.Call) else []
    if user in _TAKE_ANY_INTEGER or (user.endswith("equal") and {*peers} <= {"argmax", "argmin"}):
        return row
    first, axis = list(row.parameters)[:2]
    made = f"ops.{row.new}({{{first}}}, axis={{{axis}}})"
    return Row(row.parameters, f'ops.cast({made}, "int64")') if row.is_rename else row


def _shape(call: Call, row: Row, given: Given, module: Module) -> Row | None:
    """A tuple takes the place of a tensor, so only what both allow may be done with it."""
    if not all(_suits_a_tuple(it, module) for it in _uses_of_result(call.node, module)):
        return None
    name, tensor = next(iter(given.items()))
    if places_of(module).is_symbolic(tensor):
        return Row(row.parameters, f"keras_ops.shape({{{name}}})")
    return row


def _uses_of_result(node: ast.expr, module: Module) -> list[ast.AST]:
    match module.parent(node):
        case ast.Assign([ast.Name(name)]) as statement:
            return list(module.definitions.reading(statement, name))
    return [node]


def _suits_a_tuple(node: ast.AST, module: Module) -> bool:
    match parent := module.parent(node):
        case ast.Subscript(slice=ast.Slice()):
            return all(_suits_a_tuple(it, module) for it in _uses_of_result(parent, module))
        case ast.Subscript(value, index) if value is node:
            return not isinstance(module.parent(parent), ast.Attribute) and (
                isinstance(literal(index), int) or module.kind_of(index) is Kind.INT
            )
        case ast.Assign([ast.Tuple()]):
            return True
        case ast.keyword("shape" | "size"):
            return True
        case ast.Call():
            name = _function_of(parent, module)
            return name in ("reshape", "zeros", "ones", "broadcast_to") or name.startswith("resize")
    return False


def _value(call: Call, row: Row, given: Given, module: Module) -> Row:
    """One number comes as an array of no axes, which `round` and a rate's scheduler refuse."""
    users = map(module.parent, module.uses_of(call.node))
    is_rate = getattr(given["x"], "attr", "") == "learning_rate"
    if any(
        _function_of(it, module) == "round" or (is_rate and type(it) is ast.Return) for it in users
    ):
        return Row(row.parameters, "ops.convert_to_numpy({x})[()]")
    return row


def _int_shape(call: Call, row: Row, _: Given, module: Module) -> Row:
    parent = module.parent(call.node)
    is_indexed = isinstance(parent, ast.Subscript) and not isinstance(parent.slice, ast.Slice)
    return Row(row.parameters, "{x}.shape") if is_indexed else row


def _split(_: Call, row: Row, given: Given, module: Module) -> Row | None:
    """`ops.split` takes the places of the cuts, and not the sizes of the parts."""
    node = given.get("num_or_size_splits")
    sizes = literal(node)
    if isinstance(sizes, list | tuple) and len(sizes) > 1 and min(sizes[:-1]) > 0:
        cuts = list(accumulate(sizes[:-1]))
        return Row({"axis": "0", **row.parameters}, f"ops.split({{value}}, {cuts}, axis={{axis}})")
    return row if node and module.kind_of(node) is Kind.INT else None


def _pad(_: Call, row: Row, given: Given, module: Module) -> Row | None:
    mode = literal(given.get("mode")) or "constant"
    if not isinstance(mode, str) or not _with_listed_sizes(_, row, given, module):
        return None
    value = ", constant_values={constant_values}" if "constant_values" in given else ""
    named = f', mode="{mode.lower()}"' if mode.lower() != "constant" else value
    return Row(row.parameters, f"ops.pad({{tensor}}, {{paddings}}{named})")


def _matmul(_: Call, row: Row, given: Given, module: Module) -> Row | None:
    turned = {name: literal(given.get(f"transpose_{name}")) or False for name in "ab"}
    if not all(isinstance(it, bool) for it in turned.values()):
        return None
    a, b = (f"ops.swapaxes({{{n}}}, -1, -2)" if it else f"{{{n}}}" for n, it in turned.items())
    return Row(row.parameters, f"ops.matmul({a}, {b})")


def _activation(_: Call, row: Row, __: Given, module: Module) -> Row | None:
    return None if family_of(module).takes_entropy_itself else row


def _dense_only(_: Call, row: Row, __: Given, module: Module) -> Row | None:
    return None if "sparse" in family_of(module).keywords else row


def _with_both_ends(_: Call, row: Row, given: Given, __: Module) -> Row | None:
    return (
        row
        if len(given) == len(row.parameters) and None not in map(literal, given.values())
        else None
    )


def _gather(call: Call, row: Row, _: Given, __: Module) -> Row | None:
    """Its third position is not the axis."""
    return row if len(call.node.args) < 3 else None


def _of_three(_: Call, row: Row, given: Given, __: Module) -> Row | None:
    return row if len(given) == len(row.parameters) else None


def _with_listed_sizes(_: Call, row: Row, given: Given, module: Module) -> Row | None:
    """A tensor of sizes is no tuple of them."""
    sizes = next((it for name, it in given.items() if name in _STATIC), None)
    is_computed = _function_of(sizes, module) not in ("", "shape", "int_shape", "tuple", "list")
    is_tensor = sizes and Kind.TENSOR in module.kinds_of(sizes) and not _is_a_shape(sizes, module)
    return None if is_computed or is_tensor else row


def _is_a_shape(node: ast.expr, module: Module) -> bool:
    if isinstance(node, ast.Name):
        sources = [getattr(it, "value", None) for it in module.definitions.defining(node)]
        return all(_function_of(it, module) == "shape" for it in sources)
    return _function_of(node, module) == "shape"


def _range(_: Call, row: Row, given: Given, module: Module) -> Row | None:
    """Both make integers of integers, and `K.arange` of fractions too."""
    return None if any(Kind.FLOAT in module.kinds_of(it) for it in given.values()) else row


_FORMS: dict[str, _Form] = {
    "sqrt": _sqrt,
    "shape": _shape,
    "int_shape": _int_shape,
    "split": _split,
    "pad": _pad,
    "matmul": _matmul,
    "dot": _dense_only,
    "clip": _with_both_ends,
    "where": _of_three,
    **dict.fromkeys(("sigmoid", "softmax"), _activation),
    **dict.fromkeys(("eval", "get_value"), _value),
    **dict.fromkeys(("gather", "moments"), _gather),
    **dict.fromkeys(("mean", "reduce_mean"), _mean),
    **dict.fromkeys(("argmax", "argmin"), _index),
    **dict.fromkeys(("arange", "range"), _range),
    **dict.fromkeys(
        "reshape tile transpose zeros ones fill broadcast_to".split(), _with_listed_sizes
    ),
}
