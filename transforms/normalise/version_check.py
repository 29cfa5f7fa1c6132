import ast
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any

from tfcodemod.api import Finding, Fix, Module, Reference, rule
from tfcodemod.names.dotted import V1, is_under, last_part

from ._tables import table

_VERSIONS = {"tensorflow.__version__", "tensorflow.VERSION", "tensorflow.version.VERSION"}
_OF_TF1 = ("1.0.0", "1.9.0", "1.15.5")
_MENTIONS_TF2 = re.compile(r"""(?<![\w.\[:])2(?![\w\]])""")
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, holder: item in holder,
    ast.NotIn: lambda item, holder: item not in holder,
}


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "int": int,
    "float": float,
    "str": str,
    **dict.fromkeys(
        ["LooseVersion", "StrictVersion", "Version", "parse", "parse_version"], _numbers
    ),
}


@rule("version-check", references=_VERSIONS)
def report_a_turned_check(reference: Reference, module: Module) -> Iterator[Finding]:
    """A check of TensorFlow's version that no longer comes out as on 1.x is repaired or reported.

    `tf.__version__` stays today's under `compat.v1`, so a check for `1.` that was meant to rule out
    0.12 now picks the code for 0.12. One that knows of TensorFlow 2 is left alone, unless it stops
    the program there.
    """
    statement = module.statement_of(reference.node)
    if not module.era.is_tf1 or not isinstance(statement, ast.If | ast.Assert):
        return
    today = table("public")["from"][0].split()[1]
    try:
        now, *then = (bool(_value(statement.test, one, module)) for one in (today, *_OF_TF1))
    except (LookupError, TypeError, ValueError, AttributeError):
        return
    has_turned = now not in then and not _MENTIONS_TF2.search(module.text_of(statement.test))
    said = f"this is now {now}, and was {not now} on TensorFlow 1"
    if has_turned and (fix := _accepting_two(reference, module)):
        yield module.safe(statement.test, said, fix)
    elif _stops(statement, now):
        yield module.manual(statement.test, "this check stops the program today: remove it")
    elif has_turned and not _imports_v1(module):
        yield module.manual(statement.test, f"{said}: keep only that branch")


def _imports_v1(module: Module) -> bool:
    """Then the module knows of TensorFlow 2, and a branch that imports it is meant for today."""
    return any(
        module.is_guarded(one.node)
        for one in module.references
        if is_under(one.spelled, V1) and one.is_import
    )


def _accepting_two(reference: Reference, module: Module) -> Fix | None:
    call = module.call_of(reference.node) if reference.name.endswith(".startswith") else None
    prefix = call and call.argument(0)
    if (
        not isinstance(prefix, ast.Constant)
        or prefix.value not in ("1", "1.")
        or _imports_v1(module)
    ):
        return None
    return module.wrap(prefix, "(", f", {module.text_of(prefix).replace('1', '2')})")


def _stops(statement: ast.If | ast.Assert, outcome: bool) -> bool:
    if isinstance(statement, ast.Assert):
        return not outcome
    match (statement.body if outcome else statement.orelse)[-1:]:
        case [ast.Raise() | ast.Expr(ast.Call(ast.Name("exit") | ast.Attribute(attr="exit")))]:
            return True
    return False


def _value(node: ast.expr | None, version: str, module: Module) -> Any:
    """What a test gives on a release. Raises ValueError for any form but the usual ones."""

    def of(part: ast.expr | None) -> Any:
        return _value(part, version, module)

    match node:
        case None:
            return None
        case ast.Name() | ast.Attribute() if module.name_of(node) in _VERSIONS:
            return version
        case ast.Compare(left, [comparison], [right]):
            return _COMPARISONS[type(comparison)](of(left), of(right))
        case ast.UnaryOp(ast.Not(), operand):
            return not of(operand)
        case ast.BoolOp(joint, values):
            return (all if isinstance(joint, ast.And) else any)(map(of, values))
        case ast.Subscript(holder, ast.Slice(lower, upper, None)):
            return of(holder)[of(lower) : of(upper)]
        case ast.Subscript(holder, index):
            return of(holder)[of(index)]
        case ast.Call(ast.Attribute(text, "split" | "startswith" as method), [argument]):
            return getattr(str, method)(of(text), of(argument))
        case ast.Call(function, [argument]):
            return _FUNCTIONS[last_part(module.name_of(function))](of(argument))
    return ast.literal_eval(node)
