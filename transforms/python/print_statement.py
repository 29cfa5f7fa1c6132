import ast
from collections.abc import Iterator

from tfcodemod.analysis.values import Kind
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Part
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import rule
from tfcodemod.rule.views import Reference
from tfcodemod.syntax.old import Old, OldSyntax

from ._age import builtin_name, has_future, is_python2, is_python3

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
            yield module.safe(node, "`print` is now a function", _as_call(node, old, module))
        elif not old and _prints_tuple(node, module):
            opening = module.text.index("(", module.tree.start(node))
            fix = module.wrap((opening, module.tree.end(node)), "(", ")")
            yield module.safe(node, "Python 2 printed these as one tuple", fix)


@call_print.also(references={"builtins.print"})
def call_bare_print(reference: Reference, module: Module) -> Iterator[Finding]:
    node = reference.node
    is_bare = isinstance(module.parent(node), ast.Expr) and builtin_name(node, module)
    if is_bare and not is_python3(module) and not has_future(module, "print_function"):
        message = "a bare `print` no longer ends the line"
        yield module.safe(node, message, module.wrap(node, "", "()"))


def _prints_tuple(node: ast.Call, module: Module) -> bool:
    is_statement = isinstance(module.parent(node), ast.Expr) and is_python2(module)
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
    closing = ""
    if "end" in keywords:
        closing = ' end=""' if _ends_line(call.args[-1], module) else ' end=" "'
    if file:
        closing += f", file={module.text_of(file)}"
    yield module.wrap((old.start, end), "", closing + ")")


def _ends_line(node: ast.expr, module: Module) -> bool:
    """Python 2 put no space after text that ends in white space other than a blank."""
    if isinstance(node, ast.Name):
        for loop in module.ancestors(node):
            if isinstance(loop, ast.For) and loop.target in module.uses_of(node):
                return module.kind_of(loop.iter) is Kind.FILE
    return all(value.name.endswith(_TAKES_NO_SPACE) for value in module.values_of(node))
