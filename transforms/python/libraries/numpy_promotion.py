import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule
from tfcodemod.knowledge.numpy.array_forms import PYTHON_INT, Form, forms_in
from tfcodemod.knowledge.numpy.arrays import Arrays

from .._age import builtin_name, imports, is_old
from .._spelling import call_builtin
from .._uses import refined

_RANGES = {
    **{f"uint{bits}": range(2**bits) for bits in (8, 16, 32)},
    **{f"int{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1)) for bits in (8, 16, 32, 64)},
}
_NARROW = ("int8", "int16", "uint8", "uint16")
_NARROW_TYPE = re.compile(r"""(np\.|numpy\.|["'])(float(16|32)|u?int(8|16))|cv2\.imread""")


@rule("numpy-promotion", nodes={ast.Module})
def keep_result_types(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Arithmetic keeps the type that NumPy 1 gave it.

    NumPy 2 makes `float64` of a `float32` array over `np.sqrt(n)`, which TensorFlow then refuses to
    mix with `float32`. It also lets a `uint8` plus a Python integer overflow.
    """
    if not is_old(module) or not imports(module, "cv2", "numpy"):
        return
    if not _NARROW_TYPE.search(module.text.lower()):
        return
    for node in module.nodes(ast.BinOp):
        if not (isinstance(node.op, ast.MatMult) or _is_text(node.left) or _is_text(node.right)):
            yield from _check(node.left, node.right, node.op, module)
            yield from _check(node.right, node.left, node.op, module)
    for update in module.nodes(ast.AugAssign):
        if isinstance(update.target, ast.Name):
            yield from _check_overflow(update.value, update.target, update.op, module)


@keep_result_types.also(calls={"builtins.sum"})
def sum_in_python(call: Call, module: Module) -> Iterator[Finding]:
    if is_old(module) and builtin_name(call.node.func, module) and len(call.node.args) == 1:
        (summed,) = call.node.args
        if _all(summed, module, _NARROW) and _ranks(summed, module) == {1}:
            fix = module.append_to(summed, ".tolist()")
            yield module.safe(call.node, "this sum of small integers can now overflow", fix)


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _check(side: ast.expr, other: ast.expr, op: ast.operator, module: Module) -> Iterator[Finding]:
    if isinstance(side, ast.Constant):
        return
    if _all(side, module, ("float16", "float32")) and 0 not in _ranks(side, module):
        if _all(other, module, ("float64", "int64")) and _ranks(other, module) == {0}:
            message = f"{module.code(other)} would now widen {module.code(side)} to float64"
            yield module.safe(other, message, call_builtin(module, "float", other))
    elif _all(side, module, _NARROW) and 0 not in _ranks(side, module):
        yield from _check_range(side, other, op, module)
    else:
        yield from _check_overflow(side, other, op, module)


def _check_overflow(
    side: ast.expr, other: ast.expr, op: ast.operator, module: Module
) -> Iterator[Finding]:
    if not isinstance(op, ast.Div) and _all(side, module, _NARROW) and _ranks(side, module) == {0}:
        if Form(0, True, PYTHON_INT) in _forms(other, module):
            message = f"{module.code(side)} is a small integer, and the result can now overflow"
            yield module.safe(side, message, call_builtin(module, "int", side))


def _check_range(
    array: ast.expr, other: ast.expr, op: ast.operator, module: Module
) -> Iterator[Finding]:
    number, (dtype, *others) = module.literal_of(other), {f.dtype for f in _forms(array, module)}
    if type(number) is int and not others and number not in _RANGES[dtype]:
        fitting = (name for name, held in _RANGES.items() if number in held)
        wider = next((name for name in fitting if name[0] == dtype[0] or number < 0), None)
        if wider and not isinstance(op, ast.Div):
            text, fix = module.spell(f"numpy.{wider}", other)
            message = f"{number} no longer widens an array of {dtype}"
            yield module.safe(other, message, module.wrap(other, f"{text}(", ")"), fix)


def _forms(node: ast.expr, module: Module) -> set[Form]:
    return forms_in(refined(Arrays, node, module)) or {Form()}


def _all(node: ast.expr, module: Module, dtypes: tuple[str, ...]) -> bool:
    return all(form.dtype in dtypes for form in _forms(node, module))


def _ranks(node: ast.expr, module: Module) -> set[int | None]:
    return {form.rank if form.is_exact else None for form in _forms(node, module)}
