import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Edit, Finding, Kind, Module, rule
from tfcodemod.knowledge.numpy.array_forms import number_kinds
from tfcodemod.knowledge.numpy.arrays import Arrays

from .._age import builtin_name, has_future, is_python2, is_python3, may_be_python2
from .._uses import refined
from ._counts import Counts

Division = ast.BinOp | ast.AugAssign

_BEFORE_OPERATOR = re.compile(r"(?:[\s)\\]|#.*)*")
_WHOLE = {Kind.INT, Kind.BOOL}
_NOT_WHOLE = {Kind.FLOAT, Kind.PATH, Kind.STRING, Kind.INSTANCE}
_ROUNDED_DOWN = "Python 2 rounded this division of integers down"


@rule("python2-division", nodes={ast.Module})
def keep_integer_division(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Where Python 2's `/` divided integers, it becomes `//`.

    The operands are known from their values, from the types of arrays, tensors and command-line
    options, or from the use of the result as an index, a count or a shape. Where they are not
    known, the division is reported, also after the rest of the file has become Python 3.
    """
    if is_python3(module) or has_future(module, "division"):
        return
    nodes: list[Division] = [*module.nodes(ast.BinOp), *module.nodes(ast.AugAssign)]
    divisions = [node for node in nodes if isinstance(node.op, ast.Div)]
    counts = Counts(module)
    if not may_be_python2(module):
        for node in divisions:
            if _fails_on_python3(node, counts, module):
                yield module.safe(node, _ROUNDED_DOWN, _floor(node, module))
        return
    sums = {module.text_of(node.target) for node in module.nodes(ast.AugAssign)}
    for node in divisions:
        sides = [(side, _kinds(side, module)) for side in _operands(node)]
        # A sum that starts at 0 and adds fractions is a fraction when it is divided.
        if any(
            kinds & _NOT_WHOLE and (not kinds & _WHOLE or module.text_of(side) in sums)
            for side, kinds in sides
        ):
            continue
        unknown = [side for side, kinds in sides if not kinds <= _WHOLE]
        if node in counts.nodes or (not unknown and is_python2(module)):
            yield module.safe(node, _ROUNDED_DOWN, _floor(node, module), lingers=True)
        elif is_python2(module) and not _is_made_whole(node, module):
            doubt = f"Python 2 rounded this down if {' and '.join(map(module.code, unknown))} held"
            if all(kinds & _WHOLE and not kinds & _NOT_WHOLE for _, kinds in sides):
                message = f"{doubt} integers, which is a guess from the values that can be seen"
                yield module.unsafe(node, message, _floor(node, module), lingers=True)
            else:
                message = f"{doubt} integers. Write `//` in that case; otherwise it is right"
                yield module.manual(node, message, lingers=True)


@keep_integer_division.also(calls={"numpy.divide"})
def keep_array_division(call: Call, module: Module) -> Iterator[Finding]:
    if is_python2(module) and call.name == "numpy.divide" and len(call.node.args) > 1:
        if all(_kinds(side, module) <= _WHOLE for side in call.node.args[:2]):
            fix = module.rename(call.node.func, "numpy.floor_divide")
            yield module.safe(call.node, _ROUNDED_DOWN, fix, lingers=True)


def _fails_on_python3(node: Division, counts: Counts, module: Module) -> bool:
    """Where nothing else shows the dialect, `range(n / 2)` and `rows[: len(rows) / 2]` do."""
    user = module.parent(node)
    if isinstance(user, ast.Slice) and node in counts.nodes:
        return all(module.kind_of(side) is Kind.INT for side in _operands(node))
    return isinstance(user, ast.Call) and builtin_name(user.func, module) == "range"


def _operands(node: Division) -> tuple[ast.expr, ast.expr]:
    return (node.left, node.right) if isinstance(node, ast.BinOp) else (node.target, node.value)


def _kinds(node: ast.expr, module: Module) -> frozenset[Kind]:
    return number_kinds(refined(Arrays, node, module))


def _is_made_whole(node: Division, module: Module) -> bool:
    user = module.parent(node)
    return isinstance(user, ast.Call) and builtin_name(user.func, module) == "int"


def _floor(node: Division, module: Module) -> Edit:
    gap = _BEFORE_OPERATOR.match(module.text, module.tree.end(_operands(node)[0]))
    assert gap
    return module.replace((gap.end(), gap.end() + 1), "//")
