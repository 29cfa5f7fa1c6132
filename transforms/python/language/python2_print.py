import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, Part, Reference, rule
from tfcodemod.syntax.python2.kinds import Old, OldSyntax

from .._age import builtin_name, has_future, is_python2, is_python3

_MESSAGE = "`print` is now a function"
_TAKES_NO_SPACE = tuple("\t\n\v\f\r")


@rule("python2-print", nodes={ast.Module})
def call_print(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Python 2's `print` statement becomes a call that prints the same text.

    A final comma becomes `end`, and `>>file` becomes `file`. In a file with such statements,
    `print(a, b)` printed a tuple, and still does.
    """
    statements = {old.start: old for old in module.tree.old_syntax if old.kind is Old.PRINT}
    for node in module.nodes(ast.Call) if statements else ():
        old = statements.get(module.tree.start(node))
        if old and isinstance(module.parent(node), ast.Expr):
            yield module.safe(node, _MESSAGE, _as_call(node, old, module))
        elif not old and _prints_tuple(node, module):
            opening = module.text.index("(", module.tree.start(node))
            fix = module.wrap((opening, module.tree.end(node)), "(", ")")
            yield module.safe(node, "Python 2 printed these as one tuple", fix)


@call_print.also(calls={"builtins.print"})
def print_all_items(call: Call, module: Module) -> Iterator[Finding]:
    """`print("a"), b` is Python 3 too, but there it prints only the first item."""
    items = module.parent(call.node)
    if not isinstance(items, ast.Tuple) or not isinstance(module.parent(items), ast.Expr):
        return
    (start, closed), end = module.span(call.node), module.tree.end(items)
    is_first = module.tree.start(items) == start
    if is_first and _has_statement(module) and builtin_name(call.node.func, module):
        opening = module.text.index("(", start)
        is_one = len(call.node.args) == 1 and not module.text.endswith(",", 0, closed - 1)
        fix = module.replace((closed - 1, closed), "") if is_one else module.insert(opening, "(")
        last = call.node.args[-1] if is_one and len(items.elts) == 1 else items.elts[-1]
        closing = _end_keyword(last, module) if module.text[end - 1] == "," else ""
        yield module.safe(items, _MESSAGE, fix, module.wrap(items, "", closing + ")"), lingers=True)


@call_print.also(references={"builtins.print"})
def call_bare_print(reference: Reference, module: Module) -> Iterator[Finding]:
    node = reference.node
    is_bare = isinstance(module.parent(node), ast.Expr) and builtin_name(node, module)
    if is_bare and not is_python3(module) and not has_future(module, "print_function"):
        message = "a bare `print` no longer ends the line"
        grade = module.safe if is_python2(module) else module.unsafe
        yield grade(node, message, module.wrap(node, "", "()"))


def _has_statement(module: Module) -> bool:
    return is_python2(module) and not has_future(module, "print_function")


def _prints_tuple(node: ast.Call, module: Module) -> bool:
    is_statement = isinstance(module.parent(node), ast.Expr) and _has_statement(module)
    return is_statement and len(node.args) > 1 and builtin_name(node.func, module) == "print"


def _as_call(call: ast.Call, old: OldSyntax, module: Module) -> Iterator[Part]:
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    start, end = old.start + len("print"), old.end
    file = keywords.get("file")
    if file and not call.args:
        yield module.replace((start, module.tree.outer_span(file)[0]), "(file=")
        yield module.wrap((old.start, end), "", ")")
        return
    first = module.tree.outer_span(call.args[0])[0] if file else old.changes[0].end
    gap = module.text[start:first]
    yield module.replace((start, first), "(" + gap[gap.rfind("\n") :] if "\n" in gap else "(")
    closing = _end_keyword(call.args[-1], module) if "end" in keywords else ""
    if file:
        closing += f", file={module.text_of(file)}"
    yield module.wrap((old.start, end), "", closing + ")")


def _end_keyword(last: ast.expr, module: Module) -> str:
    return ' end=""' if _ends_line(last, module) else ' end=" "'


def _ends_line(node: ast.expr, module: Module) -> bool:
    """Python 2 put no space after text that ends in white space other than a blank."""
    if isinstance(node, ast.Name):
        for loop in module.ancestors(node):
            if isinstance(loop, ast.For) and loop.target in module.uses_of(node):
                return module.kind_of(loop.iter) is Kind.FILE
    return all(value.name.endswith(_TAKES_NO_SPACE) for value in module.values_of(node))
