import ast
import re
from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, Reference, rule, use_support
from tfcodemod.names.dotted import last_part

from .._arguments import literal
from .._origin import family_of
from .._spelling import is_passed_on, to_helper

_NAME = "keras.layers.BatchNormalization"
_MESSAGE = "Keras 3's batch normalisation keeps other moving statistics"
_HAS_IMAGES = re.compile(r"[23][dD]|applications|Reshape")
_WITHOUT_IT = re.compile(r"VGG|ConvNeXt")


@rule("batch-normalization", references={_NAME})
def keep_the_statistics(reference: Reference, module: Module) -> Iterator[Finding]:
    """A program that trains gets the batch normalisation of its own release, as a subclass.

    Keras 2 kept the unbiased variance of images. Before TensorFlow 2, a frozen layer normalised by
    the batch, and standalone Keras had averages of its own. `--modern` takes Keras 3's.
    """
    node, call = reference.node, module.call_of(reference.node)
    if call and call.keyword("virtual_batch_size") and not module.era.is_tf1:
        text, fix = use_support(module, "keras_layers.GhostBatchNormalization", node)
        yield module.safe(node, "`virtual_batch_size` is gone", module.replace(node, text), fix)
        return
    kind = _kind_for(module)
    if not kind or reference.name != _NAME:
        return
    if call and (fused := call.keyword("fused")) and literal(fused.value) not in (True, None):
        yield module.manual(fused, "unfused, it kept another variance than other layers: drop this")
    elif module.is_modern:
        yield from [module.remark(node, _MESSAGE)] * (not reference.is_import)
    elif call and _is_told_by_its_class(kind, module):
        yield module.manual(node, f"{_MESSAGE}, so this gets another class: test with `isinstance`")
    elif not (isinstance(node, ast.alias) and is_passed_on(node, module)):
        if edits := to_helper(module, reference, f"keras_layers.{kind}"):
            yield module.safe(node, _MESSAGE, edits)


@keep_the_statistics.also(calls={"keras.applications"})
def keep_those_of_an_application(call: Call, module: Module) -> Iterator[Finding]:
    name = last_part(call.name)
    if not name[0].isupper() or _WITHOUT_IT.match(name) or not (kind := _kind_for(module)):
        return
    if module.is_modern:
        yield module.remark(call.node.func, _MESSAGE)
    elif kind == "BatchNormalization22":
        yield module.manual(
            call.node.func, f"{_MESSAGE}, and so trains `{name}` otherwise. --modern accepts that"
        )
    else:
        function, fix = use_support(module, "keras_layers.with_batch_normalization", call.node)
        text, other = use_support(module, f"keras_layers.{kind}", call.node)
        edits = module.wrap(call.node, f"{function}(", f", {text})")
        yield module.safe(call.node.func, _MESSAGE, edits, fix, other)


def _is_told_by_its_class(kind: str, module: Module) -> bool:
    family = family_of(module)
    is_named = "BatchNormalization" in family.strings and "__name__" in family.attributes
    return is_named and kind != "BatchNormalization"


def _kind_for(module: Module) -> str:
    family = family_of(module)
    if not family.may_train:
        return ""
    if family.standalone:
        return "BatchNormalization{}{}".format(*family.standalone)
    has_images = any(map(_HAS_IMAGES.search, family.words)) or "Layer" in family.words
    if module.era.is_tf1:
        is_frozen = "trainable" in family.keywords | family.stores
        return "BatchNormalizationV1" if has_images or is_frozen else ""
    return "BatchNormalization" if has_images else ""
