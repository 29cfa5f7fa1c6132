import ast
from collections.abc import Iterator

from tfcodemod.api import Finding, Module, rule

from .._classes import (
    attribute_of_self,
    is_layer_class,
    is_model_class,
    is_super_call,
    keeps_state,
    methods_of,
    stores_in,
)
from ..training._arguments import heading

# What Keras 2's `__init__` set anew, so that an earlier value was lost.
_RESET = set("activity_regularizer built input_spec stateful supports_masking trainable".split())


@rule("base-first", nodes={ast.ClassDef})
def start_the_base_first(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    """`super().__init__` moves above the layers and weights that a layer keeps.

    Keras 3 forgets those that come before it.
    It also sets a model's `loss`, over a method of that name.
    """
    start = methods_of(class_).get("__init__")
    calls = _starts_of_the_base(start)
    if not (start and len(calls) == 1 and is_layer_class(module, class_)):
        return
    earlier = start.body[: start.body.index(calls[0])]
    keeping = [it for it in earlier if any(keeps_state(one, module) for _, one in stores_in(it))]
    if keeping and _is_independent(calls[0], earlier[earlier.index(keeping[0]) :]):
        message = "Keras 3 forgets what is kept before this"
        yield module.safe(calls[0], message, module.move_statements(calls, keeping[0]))


@start_the_base_first.also(nodes={ast.ClassDef})
def uncover_the_loss(class_: ast.ClassDef, module: Module) -> Iterator[Finding]:
    methods = methods_of(class_)
    if "loss" not in methods or not is_model_class(module, class_):
        return
    message = "Keras 3's `__init__` sets `loss`, which hides this method"
    calls = _starts_of_the_base(methods.get("__init__"))
    if len(calls) == 1 and not methods["loss"].decorator_list:
        why = "  # It would hide the method." * module.have_own_lines(calls)
        line = module.lines_after(calls[0], f"del self.loss{why}")
        yield module.safe(heading(methods["loss"], module), message, line)
    else:
        yield module.manual(heading(methods["loss"], module), f"{message}: rename it")


def _starts_of_the_base(start: ast.FunctionDef | None) -> list[ast.stmt]:
    body = start.body if start else []
    return [it for it in body if is_super_call(getattr(it, "value", it), "__init__")]


def _is_independent(call: ast.stmt, passed: list[ast.stmt]) -> bool:
    """Whether the statements neither touch what the call reads, nor set what it sets."""
    nodes = [it for statement in passed for it in ast.walk(statement)]
    read = {it.id for it in ast.walk(call) if isinstance(it, ast.Name)} - {"self", "super"}
    return not (
        any(map(attribute_of_self, ast.walk(call)))
        or any(isinstance(it, ast.Name) and it.id in read for it in nodes)
        or any(attribute_of_self(it) in _RESET for it in nodes)
    )
