import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, rule

from .._age import has_fallback, imports, is_old
from .._spelling import spell_support
from ._changes import UNKNOWN_LIBRARY, is_of, libraries_of, puts_numbers_for_text

_PATTERN_SYNTAX = re.compile(r"[\\.^$*+?{\[|(]")
_SQUEEZE = '.squeeze("columns")'
_AVERAGES = {"mean", "median", "std", "var"}


@rule("pandas-defaults", methods={"replace"})
def match_the_pattern(call: Call, module: Module) -> Iterator[Finding]:
    """Calls of pandas keep doing what they did by default.

    `str.replace` still takes a pattern, `replace` gives numbers a numeric type, the `mean` of a
    table leaves out its text, `row[0]` is a row's first value, and `read_csv` still takes
    `squeeze`, `date_parser` and dates in several columns.
    """
    pattern, strings = call.argument(0, "pat"), call.receiver
    if not (pattern and isinstance(strings, ast.Attribute) and strings.attr == "str"):
        return
    if call.argument(5, "regex") or call.has_hidden_arguments or not is_old(module, "pandas"):
        return
    libraries = libraries_of(strings.value, module)
    if not libraries <= {"pandas", UNKNOWN_LIBRARY} or imports(module, "polars"):
        return
    fix = module.add_argument(call.node, "regex=True")
    message = "`str.replace` no longer takes a pattern unless it is told to"
    if isinstance(text := module.literal_of(pattern), str):
        # One character was taken as it stood.
        if len(text) > 1 and _PATTERN_SYNTAX.search(text):
            yield module.safe(call.node, message, fix)
    elif isinstance(pattern, ast.Call) and module.call(pattern).name == "re.compile":
        yield module.safe(call.node, message, fix)
    else:
        yield module.unsafe(call.node, f"{message}; assumes more than one character", fix)


@match_the_pattern.also(methods={"replace"})
def give_numbers_their_type(call: Call, module: Module) -> Iterator[Finding]:
    if not is_old(module) or not puts_numbers_for_text(call):
        return
    if not is_of("pandas", call.receiver, module):
        return
    message = "numbers that replace text no longer get a numeric type"
    if not call.keyword("inplace"):
        if getattr(module.parent(call.node), "attr", "") not in ("astype", "infer_objects"):
            yield module.safe(call.node, message, module.append_to(call.node, ".infer_objects()"))
    elif not isinstance(call.receiver, ast.Subscript):  # `pandas-copies` has those.
        yield module.manual(call.node, f"{message}. Assign `replace(...).infer_objects()`")


@match_the_pattern.also(methods={"corr", "cov", *_AVERAGES})
def leave_out_text_columns(call: Call, module: Module) -> Iterator[Finding]:
    is_plain = not call.node.args and {it.arg for it in call.node.keywords} <= {"method"}
    is_windowed = any(
        word in module.text_of(call.receiver) for word in ("rolling", "ewm", "expand")
    )
    if not is_plain or is_windowed or call.name or not is_old(module, "pandas"):
        return
    if call.method not in _AVERAGES or _may_average_text(call, module):
        if is_of("pandas", call.receiver, module):
            fix = module.add_argument(call.node, "numeric_only=True")
            yield module.safe(call.node, f"`{call.method}` no longer leaves out text", fix)


def _may_average_text(call: Call, module: Module) -> bool:
    """Of all columns of a table as it was read. With text, arithmetic on that failed before too."""
    if not imports(module, "pandas") or isinstance(module.parent(call.node), ast.BinOp):
        return False
    table = call.receiver
    if isinstance(table, ast.Call) and module.call(table).method == "groupby":
        table = module.call(table).receiver
    return any(
        isinstance(use, ast.Call) and module.call(use).name.startswith("pandas.read_")
        for use in module.uses_of(table)
    )


@match_the_pattern.also(calls={"pandas.read_csv"})
def read_as_before(call: Call, module: Module) -> Iterator[Finding]:
    dates, squeeze = call.argument(None, "parse_dates"), call.keyword("squeeze")
    parts = getattr(dates, "elts", [dates])
    joins = any(isinstance(it, ast.List | ast.Dict) for it in parts)
    if call.name != "pandas.read_csv" or has_fallback(call.node, module):
        return
    if joins or call.keyword("date_parser") or (squeeze and not module.literal_of(squeeze.value)):
        text, fix = spell_support(module, "pandas1.read_csv", call.node)
        message = "`read_csv` has lost `squeeze`, `date_parser` and dates in several columns"
        if any(map(call.keyword, ("chunksize", "iterator", "keep_date_col"))):
            yield module.manual(call.node, f"{message}. Use `pd.to_datetime` on the columns")
        else:
            yield module.safe(call.node.func, message, module.replace(call.node.func, text), fix)
    elif squeeze:
        edits = module.remove_argument(call.node, squeeze), module.append_to(call.node, _SQUEEZE)
        yield module.safe(squeeze, "`read_csv` no longer takes `squeeze`", edits)


@match_the_pattern.also(methods={"iterrows"})
def take_by_position(call: Call, module: Module) -> Iterator[Finding]:
    if not is_old(module) or "header=None" in module.text:
        return
    match module.parent(call.node):
        case ast.For(ast.Tuple([_, ast.Name(row)])) as loop:
            if len(module.variables_named(row, loop, ast.Store)) == 1:
                for read in module.variables_named(row, loop):
                    yield from _by_position(read, module)


@match_the_pattern.also(nodes={ast.Module})
def take_from_one_row(_: ast.Module, module: Module) -> Iterator[Finding]:
    if is_old(module) and imports(module, "pandas") and "header=None" not in module.text:
        for indexer in module.attributes_named("iloc"):
            row = module.parent(indexer)
            if isinstance(row, ast.Subscript) and module.kind_of(row.slice) is Kind.INT:
                if isinstance(indexer.value, ast.Name):
                    yield from _by_position(row, module)


def _by_position(row: ast.expr, module: Module) -> Iterator[Finding]:
    item = module.parent(row)
    if not (isinstance(item, ast.Subscript) and item.value is row):
        return
    if isinstance(item.ctx, ast.Load) and module.kind_of(item.slice) is Kind.INT:
        text, fix = spell_support(module, "pandas1.item", item)
        code = f"{text}({module.text_of(row)}, {module.text_of(item.slice)})"
        message = "pandas no longer takes a number for a position among labels"
        yield module.safe(item, message, module.replace(item, code), fix)
