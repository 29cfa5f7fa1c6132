import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Kind, Module, rule

_MESSAGE = "Keras 3 passes `dtype` to every initializer"


@rule("own-initializer", nodes={ast.keyword})
def take_the_dtype(keyword: ast.keyword, module: Module) -> Iterator[Finding]:
    """A function that serves as an initializer takes `dtype`, which standalone Keras left out."""
    if not (keyword.arg or "").endswith("initializer"):
        return
    for value in module.values_of(keyword.value):
        if value.kind not in (Kind.FUNCTION, Kind.METHOD) or not value.at:
            continue
        function = module.inference.function(value.at)
        if "dtype" in function["positional"]:
            continue
        found = [it for it in module.nodes(ast.FunctionDef) if it.name == function["name"]]
        node = keyword.value if isinstance(keyword.value, ast.Lambda) else None
        if value.at.path == module.path and len(found) == 1:
            yield from _extended(found[0].args, keyword, module)
        elif node:
            yield from _extended(node.args, keyword, module)
        else:
            yield module.manual(keyword, f"{_MESSAGE}: have this one take it")


def _extended(arguments: ast.arguments, at: ast.keyword, module: Module) -> Iterator[Finding]:
    if arguments.kwarg or any(it.arg == "dtype" for it in arguments.kwonlyargs):
        return
    if arguments.vararg or not arguments.args:
        yield module.manual(at, f"{_MESSAGE}: have this one take it")
        return
    last = (arguments.defaults or arguments.args)[-1]
    end = module.tree.outer_span(last)[1] if arguments.defaults else module.tree.end(last)
    yield module.safe(last, _MESSAGE, module.insert(end, ", dtype=None"))
