"""Finds the expressions whose use shows that they hold whole numbers."""

import ast
from functools import cached_property

from tfcodemod.api import Kind, Module
from tfcodemod.names.dotted import last_part

# By last name: the position of the argument that is a count or a shape, and None for all of them.
_TAKE_COUNTS: dict[str, int | None] = {
    **dict.fromkeys("xrange randrange rand randn chr unichr seek".split()),
    **dict.fromkeys("zeros ones empty full eye random_normal random_uniform".split(), 0),
    **dict.fromkeys("truncated_normal Dense Conv1D Conv2D Convolution2D LSTM GRU".split(), 0),
    **dict.fromkeys("reshape tile placeholder get_variable array_split sample".split(), 1),
    **dict.fromkeys("dense conv2d fully_connected resize_images resize_bilinear".split(), 1),
    "linspace": 2,
}
_COUNT_KEYWORDS = set(
    """batch_size epochs filters input_dim kernel_size num_outputs num_units output_dim output_shape
    shape steps_per_epoch strides units validation_steps""".split()
)
# Their convolutions take the kernel itself where a layer's take the number of filters.
_TAKE_KERNELS = ("tensorflow.nn.", "tensorflow.python.", "keras.backend.conv", "theano.", "torch.")
_KEEP_WHOLE = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Mod, ast.FloorDiv)


class Counts:
    """The program would fail, on any Python, if one of `nodes` held a fraction."""

    def __init__(self, module: Module) -> None:
        self._module = module

    @cached_property
    def nodes(self) -> set[ast.AST]:
        module = self._module
        pending = [*self._indices(), *self._arguments(), *self._repeats()]
        found: set[ast.AST] = set()
        followed: set[object] = set()
        while pending:
            node = pending.pop()
            found.add(node)
            if isinstance(node, ast.BinOp) and isinstance(node.op, _KEEP_WHOLE):
                pending += [node.left, node.right]
            elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
                pending.append(node.operand)
            elif isinstance(node, ast.Tuple | ast.List):
                pending += node.elts
            elif isinstance(node, ast.Name) and module.flow.term_of.get(node) not in followed:
                followed.add(module.flow.term_of.get(node))
                pending += [use for use in module.uses_of(node) if not isinstance(use, ast.Name)]
            elif isinstance(node, ast.Attribute) and (key := self._key(node)) not in followed:
                followed.add(key)
                pending += self._stored.get(key, [])
        return found

    def _key(self, node: ast.Attribute) -> tuple[ast.AST | None, str]:
        classes = (a for a in self._module.ancestors(node) if isinstance(a, ast.ClassDef))
        return next(classes, None), self._module.text_of(node)

    @cached_property
    def _stored(self) -> dict[tuple[ast.AST | None, str], list[ast.AST]]:
        stored: dict[tuple[ast.AST | None, str], list[ast.AST]] = {}
        for statement in self._module.nodes(ast.Assign):
            if isinstance(target := statement.targets[0], ast.Attribute):
                stored.setdefault(self._key(target), []).append(statement.value)
        return stored

    def _indices(self) -> list[ast.AST]:
        module, found = self._module, list[ast.AST]()
        for node in module.nodes(ast.Subscript):
            # These take fractions: labels in pandas, and steps in NumPy's grids.
            if getattr(node.value, "attr", "") in ("loc", "ix", "at", "mgrid", "ogrid", "r_", "c_"):
                continue
            for index in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
                if isinstance(index, ast.Slice):
                    found += filter(None, (index.lower, index.upper, index.step))
                elif not isinstance(index, ast.Constant):
                    found += [] if Kind.DICT in module.kinds_of(node.value) else [index]
        return found

    def _arguments(self) -> list[ast.AST]:
        module, found = self._module, list[ast.AST]()
        for call in module.flow.calls:
            name = module.name_of(call.func)
            if name.startswith(_TAKE_KERNELS):
                continue
            if name.endswith(("builtins.range", "moves.range")) or (
                not name and getattr(call.func, "attr", "") in ("reshape", "set_shape", "resize")
            ):
                found += call.args
            elif last_part(name) in _TAKE_COUNTS:
                position = _TAKE_COUNTS[last_part(name)]
                found += call.args if position is None else call.args[position : position + 1]
            words = _COUNT_KEYWORDS if name else _COUNT_KEYWORDS - {"filters"}
            found += [word.value for word in call.keywords if word.arg in words]
        return found

    def _repeats(self) -> list[ast.AST]:
        """The `n` of `[0] * n`."""
        return [
            count
            for node in self._module.nodes(ast.BinOp)
            for items, count in ((node.left, node.right), (node.right, node.left))
            if isinstance(node.op, ast.Mult) and _is_sequence(items)
            if not self._module.kinds_of(count) & {Kind.ARRAY, Kind.TENSOR}
        ]


def _is_sequence(node: ast.expr) -> bool:
    return isinstance(node, ast.List) or isinstance(getattr(node, "value", None), str)
