import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.api import Call, Finding, Kind, Module, rule
from tfcodemod.names.dotted import V1, last_part

from ._respelling import short

_SHAPES = {Kind.LIST, Kind.TUPLE, Kind.SHAPE, Kind.INT, Kind.DIMENSION}
_INITIALIZERS = {
    f"{home}.{value}_initializer"
    for home in ("tensorflow", "tensorflow.python.ops.init_ops")
    for value in ("zeros", "ones")
}
_STACKS = {"tensorflow.nn.rnn_cell.MultiRNNCell", "tensorflow.contrib.rnn.MultiRNNCell"}


@rule("early-call", calls=_INITIALIZERS)
def make_the_tensor(call: Call, module: Module) -> Iterator[Finding]:
    """A function that took other values before TensorFlow 1.0 gets what it takes today.

    `zeros_initializer` took a shape, `reverse` a flag for each axis and `resize_images` the height
    and width apart. A cell that was stacked on itself had new weights in each layer.
    """
    shape = call.argument(0, "shape")
    if shape is None or not call.name.endswith("_initializer") or module.is_guarded(call.node):
        return
    is_named_so = module.text_of(shape).endswith(("shape", "shape()", "size"))
    if call.keyword("shape") or is_named_so or module.kinds_of(shape) <= _SHAPES:
        target = f"tensorflow.{last_part(call.name).removesuffix('_initializer')}"
        message = f"{short(call.name)} no longer takes a shape: that is {short(target)}"
        yield module.safe(call.node.func, message, module.rename(call.node.func, target))


@make_the_tensor.also(calls={"tensorflow.reverse"})
def list_the_reversed_axes(call: Call, module: Module) -> Iterator[Finding]:
    flags = call.argument(1, "dims")
    if flags is None or module.is_guarded(call.node):
        return
    keyword = call.keyword("dims")
    written = [use for use in module.uses_of(flags) if isinstance(use, ast.List | ast.Tuple)]
    items = [module.literal_of(item) for use in written[:1] for item in use.elts]
    said = "`tf.reverse` now takes the numbers of the axes, not a flag for each"
    if flags in written and items and all(isinstance(item, bool) for item in items):
        axes = [axis for axis, item in enumerate(items) if item]
        renamed = module.rename_keyword(keyword, "axis") if keyword else None
        yield module.safe(flags, said, module.replace(flags, str(axes)), renamed)
    elif keyword or any(isinstance(item, bool) for item in items):
        yield module.manual(flags, f"{said}: pass `[i for i, flag in enumerate(flags) if flag]`")


@make_the_tensor.also(calls={"tensorflow.image.resize_images"})
def pair_height_and_width(call: Call, module: Module) -> Iterator[Finding]:
    height, width = call.argument(1), call.argument(2)
    said = "`tf.image.resize_images` now takes the size as one `[height, width]`"
    if module.is_guarded(call.node):
        return
    if call.keyword("new_width"):
        yield module.manual(call.node, f"{said}: write them so")
    elif height and width and module.kinds_of(height) <= {Kind.INT, Kind.DIMENSION}:
        span = module.tree.outer_span(height)[0], module.tree.outer_span(width)[1]
        yield module.safe(height, said, module.wrap(span, "[", "]"))


@make_the_tensor.also(calls={"tensorflow.scalar_summary"})
def report_many_tags(call: Call, module: Module) -> Iterator[Finding]:
    tags = call.argument(0, "tags")
    if tags and module.kinds_of(tags) <= {Kind.LIST, Kind.TUPLE, Kind.TENSOR}:
        advice = f"call {short(f'{V1}.summary.scalar')} once for each, with a Python string"
        yield module.manual(tags, f"a summary now has one fixed tag: {advice}", lingers=True)


@make_the_tensor.also(calls=_STACKS)
def report_a_repeated_cell(call: Call, module: Module) -> Iterator[Finding]:
    match call.argument(0, "cells"):
        case ast.BinOp(ast.List([_]), ast.Mult(), count) as cells:
            if module.facts.program_signs & Sign.TF0_NAME and module.literal_of(count) != 1:
                message = (
                    "each of these layers had its own weights before TensorFlow 1.1, and now they "
                    "share one cell's: make a new cell for each, in a list comprehension"
                )
                yield module.manual(cells, message, lingers=True)
