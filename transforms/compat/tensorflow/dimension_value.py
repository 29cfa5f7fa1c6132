import ast
import re
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Finding, Kind, Module, rule

from .._startup import has_v1_behavior

_STILL_OBJECTS = re.compile(r"\.dims\b|Dimension\(|dimension_at_index")


@rule("dimension-value", nodes={ast.Module})
def read_either_kind_of_dimension(_: ast.Module, module: Module) -> Iterator[Finding]:
    """`x.shape[1].value` becomes `tf.compat.dimension_value(x.shape[1])` where the switch is off.

    Without `disable_v2_behavior()`, a dimension is a plain number. That is so in a module that
    current code shares with an old program, and in one that was migrated only in part.
    """
    if ".value" not in module.text or has_v1_behavior(module.facts):
        return
    if not module.facts.program_signs & Sign.TENSORFLOW or "_v2_tensorshape" in module.text:
        return
    for node in module.nodes(ast.Attribute):
        if (
            node.attr == "value"
            and _is_item_of_shape(node.value, module)
            and not module.is_guarded(node)
        ):
            function, fix = module.spell("tensorflow.compat.dimension_value", node)
            end = module.tree.outer_span(node.value)[1]
            opening = module.wrap(node, f"{function}(", "")
            closing = module.replace((end, module.tree.end(node)), ")")
            message = "a dimension is a plain number here, and has no `value`"
            yield module.safe(node, message, opening, closing, fix)


def _is_item_of_shape(node: ast.expr, module: Module) -> bool:
    match node:
        case ast.Subscript(ast.Attribute(_, "shape") | ast.Call(ast.Attribute(_, "get_shape"))):
            return module.kinds_of(node) <= {Kind.DIMENSION, Kind.INT, Kind.UNKNOWN}
    return module.kind_of(node) is Kind.DIMENSION and not _STILL_OBJECTS.search(module.text)
