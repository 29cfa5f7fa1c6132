"""Where a module selects Keras 2 for `tf.keras`, and does not only read or unset the variable."""

import ast
from collections.abc import Iterator

from tfcodemod.syntax.tree import Tree

_VARIABLE = "TF_USE_LEGACY_KERAS"
_ON = ("1", "true", "True")  # all that TensorFlow takes
_SETTERS = ("putenv", "setdefault", "setenv")


def switches_in(tree: Tree) -> Iterator[ast.expr]:
    """The values that switch it on."""
    for node in tree.parents if _VARIABLE in tree.text else ():
        for name, value in _settings(node):
            if name == _VARIABLE and isinstance(value, ast.Constant) and value.value in _ON:
                yield value


def _settings(node: ast.AST) -> list[tuple[object, ast.expr]]:
    match node:
        case ast.Assign([ast.Subscript(slice=ast.Constant(name))], value):
            return [(name, value)]
        case ast.Call(ast.Attribute(attr=setter), [ast.Constant(name), value]) if (
            setter in _SETTERS
        ):
            return [(name, value)]
        case ast.Dict(keys, values):
            return [(getattr(key, "value", None), it) for key, it in zip(keys, values, strict=True)]
        case ast.keyword(keyword, value):
            return [(keyword, value)]
    return []
