import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, rule

from .._age import imports, is_old
from ._changes import is_of

_LOST = "pandas now changes only a copy of the column"


@rule("pandas-copies", methods={"clip", "ffill", "bfill", "fillna", "interpolate", "replace"})
def assign_the_column(call: Call, module: Module) -> Iterator[Finding]:
    """A change to `frame["column"]` still reaches the frame. Since pandas 3, a column is a copy.

    `inplace=True` becomes an assignment. `frame["column"][row] = x` is reported.
    """
    keyword = call.keyword("inplace")
    if keyword and module.literal_of(keyword.value) and call.is_discarded:
        if _is_column(call.receiver, module):
            assignment = module.wrap(call.node, f"{module.text_of(call.receiver)} = ", "")
            yield module.safe(
                call.node, _LOST, assignment, module.remove_argument(call.node, keyword)
            )


@assign_the_column.also(nodes={ast.Module})
def report_chained_assignment(_: ast.Module, module: Module) -> Iterator[Finding]:
    if not imports(module, "pandas"):
        return
    for node in module.nodes(ast.Subscript):
        column = node.value
        if isinstance(column, ast.Attribute) and column.attr in ("at", "iat", "iloc", "loc"):
            column = column.value
        if isinstance(node.ctx, ast.Store) and _is_column(column, module):
            yield module.manual(node, f"{_LOST}. Assign to `.loc[row, column]` of the frame")


def _is_column(node: ast.expr, module: Module) -> bool:
    if not isinstance(node, ast.Subscript) or not is_old(module):
        return False
    has_plain_key = isinstance(node.slice, ast.Name) or module.kind_of(node.slice) is Kind.STRING
    is_frame = isinstance(node.value, ast.Name | ast.Attribute) and is_of(
        "pandas", node.value, module
    )
    return has_plain_key and is_frame
