import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Reference, rule

from .._age import is_old


@rule("generator-end", references={"builtins.StopIteration"})
def return_from_generator(reference: Reference, module: Module) -> Iterator[Finding]:
    """In a generator, `raise StopIteration` becomes `return`. Since Python 3.7 it is an error."""
    statement, scope = module.statement_of(reference.node), module.scope_of(reference.node)
    if not isinstance(statement, ast.Raise) or not scope.yields or not is_old(module):
        return
    raised = module.call_of(reference.node)
    if statement.exc is (raised.node if raised else reference.node):
        if not _may_be_caught(statement, module):
            message = "`StopIteration` no longer ends a generator"
            yield module.safe(statement, message, module.replace(statement, "return"))


def _may_be_caught(node: ast.AST, module: Module) -> bool:
    for above in module.ancestors(node):
        if isinstance(above, ast.FunctionDef):
            break
        for handler in above.handlers if isinstance(above, ast.Try) and node in above.body else ():
            caught = module.text_of(handler.type) if handler.type else "Exception"
            if "StopIteration" in caught or caught.endswith("Exception"):
                return True
        node = above
    return False
