import ast
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Kind, Module, rule, use_support
from tfcodemod.names.dotted import last_part

_SHAPE_ARGUMENTS = {
    "tensorflow.nn.atrous_conv2d_transpose": (2, "output_shape"),
    "tensorflow.nn.conv_transpose": (2, "output_shape"),
    "tensorflow.nn.conv1d_transpose": (2, "output_shape"),
    "tensorflow.nn.conv2d_transpose": (2, "output_shape"),
    "tensorflow.nn.conv2d_backprop_input": (0, "input_sizes"),
}


@rule("transposed-shape", calls=_SHAPE_ARGUMENTS)
def keep_the_static_batch_size(call: Call, module: Module) -> Iterator[Finding]:
    """A transposed convolution keeps the batch size that its `output_shape` gives.

    Today its static batch size is that of its input. Where that is unknown, code that goes on to
    use the result's shape, as in `tf.reshape(y, y.get_shape())`, fails. A call whose batch size is
    only known at run time is left alone.
    """
    is_old = module.era.is_tf1 and call.reference and call.reference.on_v1
    if not (is_old and call.name in _SHAPE_ARGUMENTS):
        return
    shape = call.argument(*_SHAPE_ARGUMENTS[call.name])
    if shape is None or not _has_dynamic_batch(shape, module):
        text, fix = use_support(module, f"transposed.{last_part(call.name)}", call.node)
        yield module.safe(
            call.node.func,
            f"{module.code(call.node.func)} no longer takes its static batch size from the shape "
            "that it is given",
            module.replace(call.node.func, text),
            fix,
        )


def _has_dynamic_batch(shape: ast.expr, module: Module) -> bool:
    for node in module.uses_of(shape):
        match node:
            case ast.List([first, *_]) | ast.Tuple([first, *_]):
                return module.kind_of(first) is Kind.TENSOR
            case ast.Call(func, [parts, *_]) if module.name_of(func) == "tensorflow.stack":
                return _has_dynamic_batch(parts, module)
            case ast.Call(func) if module.name_of(func) == "tensorflow.shape":
                return True
    return False
