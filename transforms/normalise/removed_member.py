import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, rule
from tfcodemod.names.dotted import is_under

from ._tables import table

_ARRAY_METHODS = {"pack": "stack", "unpack": "unstack"}
_OPTIONS = ("experimental_optimization", "experimental_distribute")


@rule("removed-member", methods=set(_ARRAY_METHODS))
def rename_array_methods(call: Call, module: Module) -> Iterator[Finding]:
    """A method or attribute that one of TensorFlow's classes has lost gets its successor.

    These are `TensorArray.pack` and `unpack`, `Strategy.experimental_run_v2`, and some of the
    options of `tf.data`, which are reported.
    """
    if module.kind_of(call.receiver) is Kind.TENSOR_ARRAY and not module.is_guarded(call.node):
        yield _renamed(call.attribute, _ARRAY_METHODS[call.method], module)


@rename_array_methods.also(nodes={ast.Module})
def replace_attributes(_: ast.Module, module: Module) -> Iterator[Finding]:
    renamed, advice = table("changes")["renamed_members"], table("changes")["data_options"]
    mentioned = {name for name in (*renamed, *advice) if name in module.text}
    for node in module.nodes(ast.Attribute) if mentioned and module.facts.program_signs else ():
        if node.attr not in mentioned or module.is_guarded(node):
            continue
        if node.attr in renamed and _is_tensorflows(node, module):
            yield _renamed(node, renamed[node.attr], module)
        elif node.attr in advice and _is_option(node, module):
            yield module.manual(node, f"`tf.data` has lost `{node.attr}`. {advice[node.attr]}")


def _renamed(node: ast.Attribute, name: str, module: Module) -> Finding:
    return module.safe(node, f"`{node.attr}` is now `{name}`", module.rename_attribute(node, name))


def _is_tensorflows(node: ast.Attribute, module: Module) -> bool:
    is_read = isinstance(node.ctx, ast.Load)
    return is_read and not module.inference.modules_that("define", node.attr)


def _is_option(node: ast.Attribute, module: Module) -> bool:
    owner = node.value
    if isinstance(owner, ast.Attribute) and owner.attr in _OPTIONS:
        return True
    return node.attr != "autotune" and any(
        is_under(value.name, "tensorflow.data") for value in module.values_of(owner)
    )
