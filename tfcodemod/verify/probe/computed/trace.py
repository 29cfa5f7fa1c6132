"""Records the tensors that pass from one of the user's lines to another.

This is done in runs of their own, once a difference is known, to find the line where it starts:
extra fetches cost memory and repeat side effects.
"""

import collections
import re
import sys

from .. import frames, log, summary
from . import graphs, variables

MYPY = False
if MYPY:
    from ..hints import Any, Callable

MAX_TRACES = 16
MAX_TENSORS = 2000
TRACES_OF_EACH_RUN = 2
EAGER_STEPS = 4
_VARIABLE_OPS = frozenset(["Variable", "VariableV2", "VarHandleOp"])
_GRADIENT = re.compile(r"(^|/)gradient(s|_tape)(_\d+)?/")

_seen = collections.Counter()  # type: collections.Counter[tuple[str, ...]]
_traces = 0


def before_run(run, graph, fetches, feeds):
    # type: (Callable[..., Any], Any, Any, dict[Any, Any]) -> None
    """Traces the first runs of each kind, and the step that is known to differ."""
    global _traces
    if not log.in_step():
        return
    targets = list(graphs.elements(graph, fetches))
    signature = tuple(sorted(target.name for target in targets))
    _seen[signature] += 1
    early = _seen[signature] <= TRACES_OF_EACH_RUN and _traces < MAX_TRACES
    if not early and (log.steps + 1 != log.SETTINGS["trace"] or _traces >= 2 * MAX_TRACES):
        return
    fed = set(tensor.name for tensor in graphs.elements(graph, list(feeds)))
    tensors = _crossings(graph, targets, fed)[:MAX_TENSORS]
    if not tensors:
        return
    _traces += 1
    state = list(variables.read(run, graphs.notes_on(graph).variables))
    try:
        arrays = run(tensors, feeds)
    except Exception:  # The program's own run follows, and meets the same error.
        return
    values = []
    for index, tensor in enumerate(tensors):
        label, site = "`%s`" % tensor.name, graphs.site_of(tensor.op)
        if tensor.name in fed:
            label, site = "The value fed to " + label, frames.stack()[1]
        elif _GRADIENT.search(tensor.name):
            label = "The gradient " + label
        values += summary.describe(label, arrays[index], site)
    log.emit("trace", step=log.steps + 1, variables=state, values=values)


def before_eager_step():
    # type: () -> None
    """Records the variables, at the first steps and at the one that is known to differ."""
    step, wanted = log.steps + 1, log.SETTINGS["trace"]
    tensorflow = sys.modules.get("tensorflow")  # type: Any
    if wanted is None or not (step <= EAGER_STEPS or step == wanted):
        return
    with log.shielded():
        if tensorflow.executing_eagerly():
            log.emit("trace", step=step, variables=variables.read_eager(), values=[])
            # The tensors inside a compiled function cannot be traced.
            tensorflow.config.experimental_run_functions_eagerly(True)


def after_run(run, graph, fetches):
    # type: (Callable[..., Any], Any, Any) -> None
    """Records the variables that this run has initialised."""
    pending = [getattr(target, "op", target) for target in graphs.elements(graph, fetches)]
    names = set()
    while pending:
        op = pending.pop()
        names.add(op.name)
        if op.type == "NoOp":
            pending += op.control_inputs
    named = [each for each in graphs.notes_on(graph).variables if each[1].initializer.name in names]
    for value in variables.read(run, named):
        log.emit("initial", value=value)


def _crossings(graph, targets, fed):
    # type: (Any, list[Any], set[str]) -> list[Any]
    """The tensors behind `targets` that another line than their own uses, in order of making."""
    found = {target.name: target for target in targets if hasattr(target, "dtype")}
    pending = [getattr(target, "op", target) for target in targets if target.name not in fed]
    visited = set()
    while pending:
        op = pending.pop()
        if op.name in visited:
            continue
        visited.add(op.name)
        pending += op.control_inputs
        for tensor in op.inputs:
            # A gradient reads the inner tensors of a library's function, which vary by version.
            is_inner = _GRADIENT.search(op.name) and not _GRADIENT.search(tensor.name)
            crosses = graphs.site_of(tensor.op) != graphs.site_of(op) and not is_inner
            if crosses or tensor.name in fed:
                found[tensor.name] = tensor
            if tensor.name not in fed:
                pending.append(tensor.op)
    tensors = [tensor for tensor in found.values() if _is_telling(graph, tensor)]
    return sorted(tensors, key=lambda tensor: (tensor.op._id, tensor.value_index))


def _may_be_dead(op):
    # type: (Any) -> bool
    """The gradient of a branch that is not taken has no value, and fetching it fails the run."""
    if not _GRADIENT.search(op.name):
        return False
    forward = op._original_op
    return forward is None or forward._control_flow_context is not None or "Merge" in forward.type


def _is_telling(graph, tensor):
    # type: (Any, Any) -> bool
    op, dtype = tensor.op, tensor.dtype
    # Variables are read apart, since this run may be updating them.
    is_variable = op.type in _VARIABLE_OPS or any(t.op.type in _VARIABLE_OPS for t in op.inputs[:1])
    context = op._control_flow_context
    return bool(
        (dtype.is_floating or dtype.is_integer or dtype.is_bool)
        and not (is_variable and "Gather" not in op.type)
        and (context is None or (op.type == "Exit" and context.outer_context is None))
        and not _may_be_dead(op)
        and graph.is_fetchable(op)
        and op.type not in ("Switch", "RefSwitch", "TensorArrayV3")
        and graphs.site_of(op)
    )
