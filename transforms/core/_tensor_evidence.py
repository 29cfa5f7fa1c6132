"""Signs that a value of no known kind is a tensor, from how it and its shape are used."""

import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import TENSORS
from tfcodemod.api import Kind, Module
from tfcodemod.names.dotted import is_under

SHAPE_MEMBERS = frozenset(
    "as_list ndims rank dims num_elements is_fully_defined is_compatible_with concatenate "
    "merge_with with_rank with_rank_at_least with_rank_at_most assert_has_rank assert_same_rank "
    "assert_is_compatible_with assert_is_fully_defined as_proto".split()
)
_TENSOR_MEMBERS = {"set_shape", "op", "graph", "eval", "initializer", "dense_shape"}
# One value can be used thousands of times, and so be asked about as often.
_MOST_USES = 30


def parents_of_uses(module: Module, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST | None]]:
    """The places that hold the same value as `node`, itself first, each with its parent."""
    for use in dict.fromkeys([node, *module.uses_of(node)[:_MOST_USES]]):
        yield use, module.parent(use)


def shape_evidence(module: Module, shape: ast.expr) -> str:
    """Why `shape` must be a TensorShape, or nothing."""
    for use, parent in parents_of_uses(module, shape):
        match module.parent(parent) if isinstance(parent, ast.keyword) else parent:
            case ast.Attribute(attr=member) if member in SHAPE_MEMBERS:
                return f"its shape is used with `.{member}`"
            case ast.Subscript(value=value) as part if value is use:
                if reason := _part_evidence(module, part):
                    return reason
            case ast.Call(ast.Attribute(attr=taker)) if taker in (*SHAPE_MEMBERS, "set_shape"):
                return f"its shape goes to `{taker}`"
            case ast.Call() as call if _is_tensorflow(module, call):
                return "its shape goes to TensorFlow"
            case ast.comprehension(target=target) | ast.For(target=target):
                if reason := _part_evidence(module, target):
                    return reason
    return ""


def _part_evidence(module: Module, part: ast.expr) -> str:
    for _, parent in parents_of_uses(module, part):
        if isinstance(parent, ast.Attribute) and parent.attr in ("value", *SHAPE_MEMBERS):
            return f"a part of its shape is used with `.{parent.attr}`"
    return ""


def tensor_evidence(module: Module, node: ast.expr) -> str:
    """Why `node` must be a tensor, or nothing."""
    for use, parent in parents_of_uses(module, node):
        if isinstance(parent, ast.List | ast.Tuple | ast.keyword):
            use, parent = parent, module.parent(parent)
        match parent:
            case ast.Attribute(attr=member) if member in _TENSOR_MEMBERS:
                return f"it is used with `.{member}`"
            case ast.Call(func=callee) if callee is not use and _is_operation(module, parent):
                return f"it goes to {module.code(callee)} on line {parent.lineno}"
            case ast.BinOp(left=left, right=right):
                if module.kinds_of(right if left is use else left) <= TENSORS:
                    return f"it is combined with a tensor on line {parent.lineno}"
    return ""


def _is_tensorflow(module: Module, call: ast.Call) -> bool:
    name = module.name_of(call.func)
    return is_under(name, "tensorflow") or is_under(name, "keras")


def _is_operation(module: Module, call: ast.Call) -> bool:
    if _is_tensorflow(module, call):
        return bool(module.kinds_of(call) & {*TENSORS, Kind.LIST})
    return module.kinds_of(call.func) <= {Kind.LAYER, Kind.MODEL}
