import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, rule

from .._age import imports, is_old
from .._uses import reads_of, taker_of
from ._changes import is_of, puts_numbers_for_text

_LOST = "pandas now changes only a copy of the column"


@rule("pandas-copies", methods={"clip", "ffill", "bfill", "fillna", "interpolate", "replace"})
def assign_the_column(call: Call, module: Module) -> Iterator[Finding]:
    """A change to `frame["column"]` still reaches the frame. Since pandas 3, a column is a copy.

    `inplace=True` becomes an assignment. `frame["column"][row] = x` is reported. `values`
    is read-only now, so it is copied where the code writes to it. A column that is made anew
    through `.loc[:, "column"]` still takes the type of its new values.
    """
    keyword = call.keyword("inplace")
    if keyword and module.literal_of(keyword.value) and call.is_discarded:
        if _is_column(call.receiver, module):
            typed = ".infer_objects()" * puts_numbers_for_text(call)
            assignment = module.wrap(call.node, f"{module.text_of(call.receiver)} = ", typed)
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


@assign_the_column.also(nodes={ast.Assign})
def replace_the_column(store: ast.Assign, module: Module) -> Iterator[Finding]:
    match store.targets:
        case [ast.Subscript(ast.Attribute(frame, "loc"), ast.Tuple([rows, label])) as target]:
            is_whole = module.text_of(rows) == ":" and isinstance(label, ast.Constant)
            read = (getattr(it, "attr", getattr(it, "value", "")) for it in ast.walk(store.value))
            if is_whole and module.literal_of(label) in read and is_old(module, "pandas"):
                if module.kind_of(label) is Kind.STRING and is_of("pandas", frame, module):
                    span = module.tree.outer_span(frame)[1], module.tree.end(target)
                    fix = module.replace(span, f"[{module.text_of(label)}]")
                    yield module.safe(target, "`loc` now keeps the column's type, or fails", fix)


@assign_the_column.also(nodes={ast.Module})
def copy_the_values(_: ast.Module, module: Module) -> Iterator[Finding]:
    for node in module.attributes_named("values") if is_old(module) else ():
        reads = reads_of(node, module) if isinstance(module.parent(node), ast.Assign) else ()
        lines = [read.lineno for read in reads if _is_written(read, module)]
        if lines and is_of("pandas", node.value, module):
            message, fix = "`values` is read-only now", module.append_to(node, ".copy()")
            if _is_read_after(node.value, min(lines), module):
                assumed = "assumes that the change need not reach the table"
                yield module.unsafe(node, f"{message}; {assumed}", fix)
            else:
                yield module.safe(node, message, fix)


def _is_written(array: ast.expr, module: Module) -> bool:
    user, taker = module.parent(array), taker_of(array, module)
    if isinstance(user, ast.Subscript) and user.value is array:
        return isinstance(user.ctx, ast.Store)
    return bool(taker and taker.name.endswith("random.shuffle"))


def _is_read_after(table: ast.expr, line: int, module: Module) -> bool:
    """Whether the table, whose memory the array may have shared, can be looked at later."""
    while isinstance(table, ast.Attribute | ast.Subscript):
        table = table.value
    if not isinstance(table, ast.Name):
        return False
    reads = module.variables_named(table.id, module.scope_of(table).node)
    is_own = any(isinstance(use, ast.Call) for use in module.uses_of(table))
    return not is_own or any(read.lineno >= line for read in reads)


def _is_column(node: ast.expr, module: Module) -> bool:
    if not isinstance(node, ast.Subscript) or not is_old(module):
        return False
    has_plain_key = isinstance(node.slice, ast.Name) or module.kind_of(node.slice) is Kind.STRING
    is_frame = isinstance(node.value, ast.Name | ast.Attribute) and is_of(
        "pandas", node.value, module
    )
    return has_plain_key and is_frame
