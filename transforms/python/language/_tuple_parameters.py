"""Takes apart the tuple parameters of Python 2, as in `lambda (key, value): value`."""

import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Part
from tfcodemod.syntax.host import host_parse
from tfcodemod.syntax.python2.kinds import Old

Function = ast.FunctionDef | ast.Lambda


def unpacked_parameters(module: Module) -> Iterator[Finding]:
    starts = {old.start for old in module.tree.old_syntax if old.kind is Old.TUPLE_PARAMETER}
    functions: list[Function] = [*module.nodes(ast.FunctionDef), *module.nodes(ast.Lambda)]
    for function in functions if starts else ():
        if tuples := [each for each in function.args.args if module.tree.start(each) in starts]:
            message = f"today's Python refuses {Old.TUPLE_PARAMETER.value}"
            yield module.safe(tuples[0], message, _unpacked(function, tuples, module))


def _unpacked(function: Function, tuples: list[ast.arg], module: Module) -> Iterator[Part]:
    assignments = []
    for parameter in tuples:
        (statement,) = host_parse(module.text_of(parameter)).body
        assert isinstance(statement, ast.Expr)
        is_tuple = isinstance(statement.value, ast.Tuple)
        name = module.imports.free_name(parameter.arg[:-1]) if is_tuple else parameter.arg
        after_keyword = module.text[module.tree.start(parameter) - 1].isalpha()
        yield module.replace(parameter, " " * after_keyword + name)
        if is_tuple and isinstance(function, ast.Lambda):
            yield _indexed(function, dict(_paths(statement.value, name)), module)
        elif is_tuple:
            assignments.append(f"{ast.unparse(statement.value)[1:-1]} = {name}")
    if assignments and isinstance(function, ast.FunctionDef):
        has_docstring = ast.get_docstring(function, clean=False) is not None
        place = module.lines_after if has_docstring else module.lines_before
        yield place(function.body[0], *assignments)


def _paths(pattern: ast.expr, path: str) -> Iterator[tuple[str, str]]:
    """Each name of the pattern, and how to get its value out of the tuple."""
    if isinstance(pattern, ast.Name):
        yield pattern.id, path
    for position, item in enumerate(getattr(pattern, "elts", ())):
        yield from _paths(item, f"{path}[{position}]")


def _indexed(function: ast.Lambda, paths: dict[str, str], module: Module) -> Iterator[Part]:
    for name in function.args.kwonlyargs:  # The parser lists a tuple's names there.
        for use in module.uses_of(name):
            if isinstance(use, ast.Name) and use.id == name.arg and use.id in paths:
                yield module.replace(use, paths[use.id])
