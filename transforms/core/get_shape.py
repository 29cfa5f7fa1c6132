import ast
from collections.abc import Iterator

from tfcodemod.analysis.project.sign import NEW_NAMES
from tfcodemod.analysis.values.kinds import TENSORS
from tfcodemod.api import Call, Era, Finding, Fix, Kind, Module, rule

from ._tensor_evidence import SHAPE_MEMBERS, parents_of_uses, shape_evidence, tensor_evidence

# These may have a `get_shape` of their own, or a `shape` that means something else.
_LOOK_ALIKES = {Kind.INSTANCE, Kind.CLASS, Kind.OBJECT, Kind.MODULE, Kind.NAME}


@rule("get-shape", methods={"get_shape"})
def use_the_shape_property(call: Call, module: Module) -> Iterator[Finding]:
    """`x.get_shape()` becomes `x.shape`, where `x` is a tensor or a variable.

    Keras 3 has no `get_shape`, and the shape of its tensors is a tuple: there,
    `x.get_shape().as_list()` becomes `list(x.shape)`. Other calls work, and stay in a current
    program that uses names which only Keras 3 or TensorFlow 2 has. Where callers do not tell what
    `x` is, the way that it or its shape is used can.
    """
    if call.node.args or call.node.keywords or "#" in module.text_of(_suffix(call, module)):
        return
    evidence = _evidence(call, module)
    if not evidence:
        return
    fix = Fix.of(module.replace(_suffix(call, module), "shape"))
    if _may_be_keras3(call, module):
        message = "Keras 3 has no `get_shape()`"
        yield module.safe(call.node, message, _for_a_tuple(call, module, fix), evidence=evidence)
    elif not (module.era is Era.CURRENT and module.facts.program_signs & NEW_NAMES):
        yield module.safe(call.node, "`get_shape()` is now `shape`", fix, evidence=evidence)


def _suffix(call: Call, module: Module) -> tuple[int, int]:
    return module.tree.end(call.attribute) - len(call.method), module.tree.end(call.node)


def _evidence(call: Call, module: Module) -> str:
    receiver = call.receiver
    kinds = module.kinds_of(receiver)
    if kinds <= TENSORS:
        return module.describe(receiver)
    is_never_a_tensor = not kinds & {*TENSORS, Kind.UNKNOWN}
    if is_never_a_tensor or kinds & _LOOK_ALIKES or _catches_its_absence(call, module):
        return ""
    reason = tensor_evidence(module, receiver)
    has_rival = Kind.UNKNOWN in kinds and module.inference.modules_that("define", "get_shape")
    if not has_rival:
        reason = reason or shape_evidence(module, call.node)
        if not reason and kinds & TENSORS and Kind.ARRAY not in kinds:
            return module.describe(receiver)
    return reason and f"{module.code(receiver)} is a tensor, since {reason}"


def _catches_its_absence(call: Call, module: Module) -> bool:
    """An array has `shape` but no `get_shape`, so the handler would no longer run for one."""
    start = module.tree.start(call.node)
    return any(
        handler.type is None or "AttributeError" in name or name.endswith("Exception")
        for above in module.ancestors(call.node)
        if isinstance(above, ast.Try) and start < module.tree.end(above.body[-1])
        for handler in above.handlers
        for name in [module.text_of(handler.type) if handler.type else ""]
    )


def _may_be_keras3(call: Call, module: Module) -> bool:
    if module.era not in (Era.CURRENT, Era.UNKNOWN):
        return False
    values = module.values_of(call.receiver)
    return any(v.kind is Kind.KERAS_TENSOR or v.name == ".add_weight" for v in values)


def _for_a_tuple(call: Call, module: Module, to_shape: Fix) -> Fix:
    parent = module.parent(call.node)
    start = _suffix(call, module)[0]
    # With TensorFlow 1's behaviour, a module that both eras share would list Dimensions.
    if isinstance(parent, ast.Attribute) and not module.facts.is_shared:
        listing = module.call_of(parent) if parent.attr == "as_list" else None
        builtin, whole = ("list", listing.node) if listing else ("len", parent)
        end = module.tree.end(whole)
        is_plain = module.tree.start(whole) == module.tree.start(call.node)
        if (listing or parent.attr in ("ndims", "rank")) and is_plain:
            if module.is_builtin(builtin, whole) and "#" not in module.text[start:end]:
                opening = module.wrap(whole, f"{builtin}(", ")")
                return Fix.of(opening, module.replace((start, end), "shape"))
    if _needs_tensor_shape(module, call.node):
        name, imports = module.spell("tensorflow.TensorShape", call.node)
        return Fix.of(to_shape, module.wrap(call.node, f"{name}(", ")"), imports)
    return to_shape


def _needs_tensor_shape(module: Module, shape: ast.expr) -> bool:
    for use, parent in parents_of_uses(module, shape):
        match parent:
            case ast.Attribute(attr=member) if member in SHAPE_MEMBERS:
                return True
            case ast.Subscript(value=value, slice=ast.Slice()) if value is use:
                if _needs_tensor_shape(module, parent):
                    return True
            case ast.Compare() | ast.BinOp() | ast.Return():  # a tuple never equals a list
                return True
    return False
