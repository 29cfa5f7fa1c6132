"""A mistake that early releases let pass."""

import ast
import re

from tfcodemod.api import Call, Module

_ACTIVATES = re.compile(r"""(activation\s*=\s*[\w.]*|["'])(softmax|sigmoid)\b|Softmax\(""")
_OF_KERAS = re.compile(r"""(?:["']|activations\.)(softmax|sigmoid)\b""")


def is_told_of_logits(call: Call, module: Module) -> bool:
    told = call.keyword("from_logits")
    return bool(told and call.name and module.literal_of(told.value) is not False)


def may_activate_twice(version: tuple[int, int], module: Module) -> bool:
    """Whether a loss that is told of logits may get an activation's output, and believe it."""
    if version >= (2, 10):
        return False
    if _ends_in_operation(module):
        return True
    if version >= (2, 4):  # It looked behind the functions of `keras.activations` alone.
        return bool(_ACTIVATES.search(module.text)) and not _OF_KERAS.search(module.text)
    builders = module.inference.modules_that("call", "Dense", module.path)
    return bool(_ACTIVATES.search(module.text) or (builders and module.path not in builders))


def _ends_in_operation(module: Module) -> bool:
    """Whether the result of a function such as `tf.nn.softmax` is a model's output."""
    calls = [*module.calls_named("softmax"), *module.calls_named("sigmoid")]
    operations = (it for it in map(module.call, calls) if ".activations." not in it.name)
    return any(_is_output(use, module) for it in operations for use in module.uses_of(it.node))


def _is_output(node: ast.AST, module: Module) -> bool:
    user = module.parent(node)
    while isinstance(user, ast.keyword | ast.List | ast.Tuple):
        user = module.parent(user)
    if isinstance(user, ast.Return):
        return getattr(module.scope_of(user).node, "name", "") == "call"
    return isinstance(user, ast.Call) and module.call(user).name.endswith(".Model")
