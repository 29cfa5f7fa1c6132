import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Finding, Kind, Module, rule

from ._rebinding import UPDATES, rebinding_of
from ._tensor_evidence import parents_of_uses


@rule("tensorarray-write", methods=UPDATES)
def keep_the_written_array(call: Call, module: Module) -> Iterator[Finding]:
    """`TensorArray.write` returns the new array; in a graph, a discarded result loses the write.

    So do `scatter`, `unstack` and `split`. The result is assigned back, with `nonlocal` or
    `global` where that takes one. The finding is manual where the target is read-only, such as
    a named tuple's field, where assigning would not reach the reader, and where it would carry a
    tensor out of `tf.while_loop` or other graph control flow.
    """
    parent = module.parent(call.node)
    is_in_dropped_list = isinstance(parent, ast.ListComp) and isinstance(
        module.parent(parent), ast.Expr
    )
    if not (call.is_discarded or is_in_dropped_list):
        return
    array = call.receiver
    while isinstance(array, ast.Call) and module.call(array).method in UPDATES:
        array = module.call(array).receiver
    known = module.kinds_of(array) - {Kind.UNKNOWN}
    if known != {Kind.TENSOR_ARRAY} and (known or not _is_used_as_one(module, call, array)):
        return
    message = f"the result of `{call.method}` is discarded, which loses it in a graph"
    if is_in_dropped_list:
        advice = "write a loop that assigns each result"
        yield module.manual(call.node, f"{message}; {advice}", evidence=module.describe(array))
    else:
        yield _assigned_back(module, call.node, array, message)


@keep_the_written_array.also(nodes={ast.Module})
def keep_what_a_helper_returns(_: ast.Module, module: Module) -> Iterator[Finding]:
    for node in module.flow.calls if "TensorArray" in module.text else ():
        if not isinstance(module.parent(node), ast.Expr) or module.reference(node.func):
            continue
        given = [*node.args, *(keyword.value for keyword in node.keywords)]
        arrays = [argument for argument in given if module.kind_of(argument) is Kind.TENSOR_ARRAY]
        is_helper = len(arrays) == 1 and module.kind_of(node.func) in (Kind.FUNCTION, Kind.METHOD)
        if is_helper and module.kind_of(node) is Kind.TENSOR_ARRAY:
            if module.values_of(arrays[0]) <= module.values_of(node):
                message = f"the array that {module.code(node.func)} returns is discarded"
                yield _assigned_back(module, node, arrays[0], message)


def _is_used_as_one(module: Module, call: Call, array: ast.expr) -> bool:
    """Nothing else has both `write(index, value)` and `stack()`."""
    if call.method != "write" or len(call.node.args) != 2:
        return False
    parents = (parent for _, parent in parents_of_uses(module, array))
    return bool(module.facts.signs & Sign.TENSORFLOW) and any(
        isinstance(parent, ast.Attribute) and parent.attr == "stack" for parent in parents
    )


def _assigned_back(module: Module, call: ast.Call, array: ast.expr, message: str) -> Finding:
    kinds = module.kinds_of(array)
    is_by_use = Kind.TENSOR_ARRAY not in kinds
    evidence = f"{module.code(array)} is stacked" if is_by_use else module.describe(array)
    declaration, obstacle, guess = rebinding_of(module, array)
    if obstacle:
        return module.manual(call, f"{message}; {obstacle}", evidence=evidence)
    fix = module.wrap(module.statement_of(call), f"{module.text_of(array)} = ", "")
    guesses = " and ".join(filter(None, ["is always a TensorArray" * (len(kinds) > 1), guess]))
    if not guesses:
        return module.safe(call, message, fix, declaration, evidence=evidence)
    message = f"{message}; assumes that {module.code(array)} {guesses}"
    return module.unsafe(call, message, fix, declaration, evidence=evidence)
