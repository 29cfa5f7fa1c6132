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


def read_before_any_update(update, copies):
    # type: (Any, dict[str, Any]) -> None
    """`copies` holds, for each variable of the graph, the one read that its updates share."""
    graph, variable = update.graph, update.inputs[0]
    difference = _difference_of(update)
    arrays = importlib.import_module("tensorflow.python.ops.gen_array_ops")
    if difference is None or graph.building_function or not hasattr(arrays, "deep_copy"):
        return
    if variable.name not in copies:
        with graph.as_default(), graph.control_dependencies(None), graph.name_scope(None):
            value = variable
            if update.type == "AssignSubVariableOp":
                resources = importlib.import_module("tensorflow.python.ops.resource_variable_ops")
                value = resources.read_variable_op(variable, difference.inputs[0].dtype)
            # A plain read shares the variable's memory, and would see the first update.
            copies[variable.name] = arrays.deep_copy(value)
    difference._update_input(0, copies[variable.name])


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
