from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule
from tfcodemod.names.dotted import last_part

_FRACTIONS = {"float16", "float32", "float64", "half", "double"}


@rule("shape-type", calls={"tensorflow.shape", "tensorflow.size"})
def cast_the_shape(call: Call, module: Module) -> Iterator[Finding]:
    """`tf.shape(x, out_type=tf.float32)` becomes a cast of the shape, and so does `tf.size`.

    TensorFlow 1 took any type where the shape was known as the graph was built.
    """
    keyword = call.keyword("out_type")
    if keyword and module.era.is_tf1:
        named = last_part(module.name_of(keyword.value)) or module.literal_of(keyword.value)
        if named in _FRACTIONS:
            cast, fix = module.spell("tensorflow.cast", call.node)
            wrap = module.wrap(call.node, f"{cast}(", f", {module.text_of(keyword.value)})")
            message = f"`{last_part(call.name)}` now gives only integers"
            yield module.safe(
                keyword, message, wrap, module.remove_argument(call.node, keyword), fix
            )
