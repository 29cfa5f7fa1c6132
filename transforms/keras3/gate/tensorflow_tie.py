import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, rule
from tfcodemod.names.dotted import is_under

from ._set_up import leftovers_of


@rule("tensorflow-tie", nodes={ast.Module})
def list_the_ties(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Each line that still uses TensorFlow keeps the program from running on JAX or PyTorch."""
    leaving = leftovers_of(module).nodes
    used = [
        it
        for it in module.references
        if is_under(it.spelled, "tensorflow") and it.node not in leaving
    ]
    mentions = [it for it in used if not it.is_import] or used
    for reference in {it.node.lineno: it for it in mentions[::-1]}.values():
        yield module.tie(reference.node, f"`{reference.spelled}` is TensorFlow's")
