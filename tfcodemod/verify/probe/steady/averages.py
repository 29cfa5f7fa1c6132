"""Settles the race between updates of one moving average.

A batch norm that is applied twice, as in a GAN's discriminator, runs `mean -= (mean - new) * decay`
twice in one step, in no order. Here both read the mean before either writes it, which is one of
the outcomes that the race has.
"""

import importlib

MYPY = False
if MYPY:
    from ..hints import Any

UPDATES = frozenset(["AssignSub", "AssignSubVariableOp"])
_ARRAYS = "tensorflow.python.ops.gen_array_ops"


def read_before_any_update(update, copies):
    # type: (Any, dict[str, Any]) -> None
    """`copies` holds, for each variable of the graph, the one read that its updates share."""
    difference = _difference_of(update)
    if difference is not None and not update.graph.building_function and can_copy():
        dtype = difference.inputs[0].dtype
        difference._update_input(0, shared_copy(update.inputs[0], dtype, copies))


def can_copy():
    # type: () -> bool
    return hasattr(importlib.import_module(_ARRAYS), "deep_copy")


def shared_copy(variable, dtype, copies):
    # type: (Any, Any, dict[str, Any]) -> Any
    """A plain read shares the variable's memory, and would see the first update."""
    if variable.name not in copies:
        graph = variable.graph
        with graph.as_default(), graph.control_dependencies(None), graph.name_scope(None):
            value = variable
            if variable.dtype.name == "resource":
                resources = importlib.import_module("tensorflow.python.ops.resource_variable_ops")
                value = resources.read_variable_op(variable, dtype)
            copies[variable.name] = importlib.import_module(_ARRAYS).deep_copy(value)
    return copies[variable.name]


def _difference_of(update):
    # type: (Any) -> Any
    """The op for `mean - new`, if the update has that form and lies in no branch or loop."""
    product = update.inputs[1].op
    if product.type != "Mul" or update._control_flow_context is not None:
        return None
    difference = product.inputs[0].op
    if difference.type != "Sub":
        return None
    read = difference.inputs[0].op
    is_read = read.type in ("Identity", "ReadVariableOp")
    return difference if is_read and read.inputs[0].name == update.inputs[0].name else None
