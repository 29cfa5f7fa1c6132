from collections.abc import Iterator

from tfcodemod.api import Finding, Module, Reference, rule
from tfcodemod.names.dotted import last_part

from ._arguments import swapped
from ._program import program_of

_FUNCTIONS = set(
    "apply_affine_transform random_rotation random_shear random_shift random_zoom".split()
)
_MOVES = {f"{name}_range" for name in "rotation width_shift height_shift shear zoom".split()}


@rule("image-augmentation", references={"keras.preprocessing.image"})
def move_by_rows(reference: Reference, module: Module) -> Iterator[Finding]:
    """Before Keras 2.9, `height_shift_range` moved rows and `width_shift_range` columns."""
    program, name = program_of(module), last_part(reference.name)
    call = module.call_of(reference.node)
    if not (call and (program.standalone or "transform_images_by_row" in program.words)):
        return
    message = "augmentation now swaps the rows and columns of a transformation"
    if name in _FUNCTIONS:
        yield module.manual(call.node, f"{message}. Use `ImageDataGenerator.apply_transform`")
    elif name == "ImageDataGenerator":
        if call.has_hidden_arguments or any(it.arg in _MOVES for it in call.node.keywords):
            if module.is_modern:
                yield module.remark(call.node, message)
            else:
                fix = swapped(reference, f"augmentation.{name}", module)
                yield module.safe(call.node, message, fix)
                yield module.tie(call.node, "`ImageDataGenerator` is only in `tensorflow.keras`")
