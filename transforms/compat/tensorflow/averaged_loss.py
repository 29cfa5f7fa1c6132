import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule, use_support

_GETTER = "tensorflow.losses.get_regularization_losses"
_KEY = "tensorflow.GraphKeys.REGULARIZATION_LOSSES"


@rule("averaged-loss", calls={"tensorflow.get_collection", _GETTER})
def unwrap_the_losses(call: Call, module: Module) -> Iterator[Finding]:
    """Regularisation losses become plain tensors in a module that keeps moving averages.

    Today `get_variable` collects a stand-in for each, which `ExponentialMovingAverage` refuses.
    """
    if "ExponentialMovingAverage" not in module.text or not module.era.is_tf1:
        return
    key = call.argument(0, "key")
    keys = {value.name for value in module.values_of(key)} if key else set()
    if (call.name == _GETTER or _KEY in keys) and _may_be_averaged(call, module):
        function, fix = use_support(module, "lazy_losses.as_tensors", call.node)
        message = "these losses are no longer tensors, and cannot be averaged"
        yield module.safe(call.node, message, module.wrap(call.node, f"{function}(", ")"), fix)


def _may_be_averaged(call: Call, module: Module) -> bool:
    """Whether the list, or one that it is added to, goes to an `apply`."""
    lists: list[ast.expr] = [call.node]
    for node in lists:
        for holder in map(module.parent, module.uses_of(node)):
            if isinstance(holder, ast.Call) and module.call(holder).method == "apply":
                return True
            if isinstance(holder, ast.BinOp) and holder not in lists:
                lists.append(holder)
    return False
