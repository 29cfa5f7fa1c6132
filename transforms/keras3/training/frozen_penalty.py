import ast
from collections.abc import Iterator
from functools import lru_cache

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.api import Call, Finding, Module, rule, use_support

from .._classes import is_on_layer
from ._arguments import passed_to
from ._program import Program, program_of
from ._receivers import may_be_on_model

_MESSAGE = "Keras 3 leaves the regularizers of frozen weights out of the loss"


@rule("frozen-penalty", methods={"compile"})
def count_frozen_weights(call: Call, module: Module) -> Iterator[Finding]:
    """The regularizer of a frozen weight still counts in the loss that is logged.

    It changes no gradient. `--modern` leaves it out, as Keras 3 does.
    """
    if not (may_be_on_model(call, module) and _may_freeze_a_penalty(program_of(module), module)):
        return
    if module.is_modern:
        yield module.remark(call.attribute, _MESSAGE)
    elif not module.text_of(call.receiver).startswith("super("):
        yield module.safe(
            call.receiver, _MESSAGE, passed_to(call.receiver, "freezing.penalized", module)
        )


@count_frozen_weights.also(nodes={ast.Module})
def list_frozen_weights(_: ast.Module, module: Module) -> Iterator[Finding]:
    for node in module.attributes_named("losses"):
        is_read = isinstance(node.ctx, ast.Load) and is_on_layer(node.value, module)
        if is_read and _may_freeze_a_penalty(program_of(module), module):
            if module.is_modern:
                yield module.remark(node, _MESSAGE)
            else:
                text, fix = use_support(module, "freezing.losses", node)
                made = module.replace(node, f"{text}({module.text_of(node.value)})")
                yield module.safe(node, _MESSAGE, made, fix)


def _is_of_a_weight(keyword: str) -> bool:
    return keyword.endswith("regularizer") and "activity" not in keyword


@lru_cache(maxsize=1)
def _may_freeze_a_penalty(program: Program, module: Module) -> bool:
    if not any(map(_is_of_a_weight, program.keywords)):
        return False
    sites = (
        module.inference.site(Ref(path, number))
        for path in program.paths
        for number, term in enumerate(module.project.flow(path)["terms"])
        if term[0] == "call" and "trainable" in term[3] and any(map(_is_of_a_weight, term[3]))
    )
    flags = (it.name for site in sites for it in site.argument(None, "trainable"))
    return bool(program.storing("trainable")) or "False" in flags
