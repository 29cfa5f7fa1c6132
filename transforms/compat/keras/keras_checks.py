import ast
from collections.abc import Iterator

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.api import Call, Finding, Module, rule

from ._release import release_of


@rule("keras-checks", methods={"add_weight"})
def compare_with_none(call: Call, module: Module) -> Iterator[Finding]:
    """Checks that told old Keras's weights and tensors from other things now raise an error.

    `if self.bias:` was true of any weight, and `hasattr(model.output, "__len__")` only of a list.
    """
    release, stored = release_of(module), module.parent(call.node)
    if not (release and release.is_standalone and isinstance(stored, ast.Assign)):
        return
    names = {target.attr for target in stored.targets if isinstance(target, ast.Attribute)}
    owner = next((up for up in module.ancestors(stored) if isinstance(up, ast.ClassDef)), None)
    for node in ast.walk(owner) if owner else ():
        test = node.test if isinstance(node, ast.If | ast.IfExp) else None
        if isinstance(test, ast.Attribute) and test.attr in names:
            if module.kind_of(test) is Kind.VARIABLE:
                fix = module.wrap(test, "", " is not None")
                yield module.safe(test, "a weight no longer counts as true", fix)


@compare_with_none.also(calls={"builtins.hasattr"})
def ask_for_a_list(call: Call, module: Module) -> Iterator[Finding]:
    match call.node.args:
        case [ast.Attribute(attr="input" | "output") as asked, ast.Constant("__len__") as name]:
            if module.kind_of(asked) in (Kind.KERAS_TENSOR, Kind.UNKNOWN) and release_of(module):
                yield module.safe(
                    call.node,
                    "a tensor now has `__len__` too",
                    module.replace(call.node.func, "isinstance"),
                    module.replace(name, "(list, tuple, dict)"),
                )
