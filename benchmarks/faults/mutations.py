"""The small wrong edits that a migration or a port could make to a program."""

import ast
import copy
from collections.abc import Callable, Iterator
from typing import NamedTuple

Edits = Iterator[ast.AST]
_LARGEST_EPSILON = 1e-3
_AXES = ("axis", "axes")


class Fault(NamedTuple):
    kind: str
    line: int
    right: str
    wrong: str
    program: str


def faults_in(program: str) -> Iterator[Fault]:
    """Every edit of every kind. Many crash, or change nothing."""
    lines = program.encode().splitlines(keepends=True)
    for node in ast.walk(ast.parse(program)):
        for kind, edits in KINDS.items():
            for edited in edits(node):
                start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
                end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
                wrong = ast.unparse(edited)
                spliced = f"({wrong})" if isinstance(edited, ast.BinOp) else wrong
                text = b"".join(lines)
                text = text[:start] + spliced.encode() + text[end:]
                yield Fault(kind, node.lineno, ast.unparse(node), wrong, text.decode())


def _with(node: ast.AST, **fields: object) -> ast.AST:
    edited = copy.copy(node)
    vars(edited).update(fields)
    return edited


def _fraction(node: ast.AST) -> float:
    is_float = isinstance(node, ast.Constant) and isinstance(node.value, float)
    return node.value if is_float and 0 < node.value < 1 else 0


def _epsilon(node: ast.AST) -> Edits:
    if 0 < _fraction(node) <= _LARGEST_EPSILON:
        yield from (ast.Constant(float(f"{node.value * times:.3g}")) for times in (0.1, 10))


def _rate(node: ast.AST) -> Edits:
    """A few percent off, or a dropout rate in place of its keep probability."""
    if (value := _fraction(node)) > _LARGEST_EPSILON:
        yield from (ast.Constant(round(other, 6)) for other in {value * 0.95, 1 - value} - {value})


def _axis(node: ast.AST) -> Edits:
    if isinstance(node, ast.keyword) and node.arg in _AXES:
        for other in ("0", "1", "-1"):
            if ast.unparse(node.value).strip("[]") != other:
                axis = f"[{other}]" if isinstance(node.value, ast.List) else other
                yield _with(node, value=ast.parse(axis, mode="eval").body)


def _dropped_update(node: ast.AST) -> Edits:
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    if isinstance(node, ast.AugAssign) or (is_call and _is_update(ast.unparse(node.value.func))):
        yield ast.Pass()
    elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("get_collection"):
        yield ast.List([], ast.Load())


def _is_update(function: str) -> bool:
    return function.rpartition(".")[2].startswith(("run", "assign", "apply", "train", "fit"))


def _division(node: ast.AST) -> Edits:
    if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.Div | ast.FloorDiv):
        yield _with(node, op=ast.Div() if isinstance(node.op, ast.FloorDiv) else ast.FloorDiv())


def _swapped_arguments(node: ast.AST) -> Edits:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.Div | ast.MatMult):
        yield _with(node, left=node.right, right=node.left)
    elif isinstance(node, ast.Call) and len(node.args) > 1:
        yield _with(node, args=[node.args[1], node.args[0], *node.args[2:]])


def _lost_keyword(node: ast.AST) -> Edits:
    """What a changed default does."""
    for keyword in node.keywords if isinstance(node, ast.Call) else ():
        if keyword.arg not in ("name", "verbose", "tf_random_seed"):
            yield _with(node, keywords=[each for each in node.keywords if each is not keyword])


KINDS: dict[str, Callable[[ast.AST], Edits]] = {
    "epsilon": _epsilon,
    "rate": _rate,
    "axis": _axis,
    "dropped update": _dropped_update,
    "`/` and `//`": _division,
    "swapped arguments": _swapped_arguments,
    "lost keyword": _lost_keyword,
}
