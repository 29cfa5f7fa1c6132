"""Finds the ops that read a variable while the same `Session.run` writes it, in no set order.

Such a reader sees the old value or the new one, as each version of TensorFlow happens to schedule
it. A later run can be told of these races, and settles each with the read first.
"""

import importlib
import re

from .. import log
from . import averages

MYPY = False
if MYPY:
    from ..hints import Any, Callable, Iterator, Site

WRITE = re.compile(r"(Resource)?(Sparse)?(Apply|Assign|Scatter)")
_SHARED_IN_PLACE = ("Variable", "VariableV2")
_READ_NO_VALUE = ("Shape", "ShapeN", "Size", "Rank", "ZerosLike")
_LOOP_DEPTH = 3

_racers = set()  # type: set[str]


def begin():
    # type: () -> None
    for race in log.SETTINGS["settled"]:
        _racers.update(race["readers"] + [race["write"]])
    for race in log.SETTINGS["settled"][:1]:
        log.emit("note", message=race["note"])


def record(targets, site_of):
    # type: (list[Any], Callable[[Any], Site | None]) -> None
    """`targets` are the ops of one run."""
    for write, readers in _races(targets) if not log.SETTINGS["settled"] else ():
        name = write.inputs[0].op.name
        where = ["%s:%d" % (site_of(op) or ("?", 0))[:2] for op in (write, readers[0])]
        note = "`%s` is written at %s and read at %s, in no set order." % (name, where[0], where[1])
        names = [reader.name for reader in readers]
        note += " The code was compared with each such read first."
        log.emit("race", variable=name, write=write.name, readers=names, note=note)


def settle(op, copies):
    # type: (Any, dict[str, Any]) -> None
    """Called on each new op. `copies` holds the one read of each variable that racers share."""
    if op.name not in _racers or not averages.can_copy():
        return
    graph = op.graph
    for race in log.SETTINGS["settled"]:
        name = race["variable"]
        if op.name == race["write"]:
            op._add_control_input(_copy(graph, name, copies).op)
        for index, tensor in enumerate(op.inputs if op.name in race["readers"] else ()):
            if tensor.op.name == name + "/read":
                op._update_input(index, _copy(graph, name, copies))


def _copy(graph, name, copies):
    # type: (Any, str, dict[str, Any]) -> Any
    ops = importlib.import_module("tensorflow.python.framework.ops")
    if "DeepCopy" not in ops._gradient_registry.list():
        ops.RegisterGradient("DeepCopy")(lambda op, gradient: gradient)
    return averages.shared_copy(graph.get_operation_by_name(name).outputs[0], None, copies)


def _races(targets):
    # type: (list[Any]) -> Iterator[tuple[Any, list[Any]]]
    sources = _sources(targets)
    ops = sorted(sources, key=lambda op: op._id)
    writes = [op for op in ops if _is_write(op)]
    # For each op, a bit for each write that waits for it, and for each that it waits for.
    waiting = dict.fromkeys(ops, 0)
    waiting.update((write, 1 << index) for index, write in enumerate(writes))
    awaited, bits = dict(waiting), dict(waiting)
    for _ in range(_LOOP_DEPTH if writes else 0):
        for late, early in zip(reversed(ops), ops):  # noqa: B905
            for source in sources[late]:
                waiting[source] |= waiting[late]
            for source in sources[early]:
                awaited[early] |= awaited[source]
    for write in writes:
        users = [op for op in write.inputs[0].consumers() if op in sources]
        all_writes = sum(bits[op] for op in set(users))
        reads = [op for op in users if op.name == write.inputs[0].op.name + "/read"]
        readers = [
            op
            for read in reads
            for op in read.outputs[0].consumers()
            if op in sources and op.type not in _READ_NO_VALUE
            if not (waiting[op] & bits[write] or awaited[op] & all_writes)
        ]
        if readers:
            yield write, readers


def _sources(targets):
    # type: (list[Any]) -> dict[Any, list[Any]]
    """Each op that the targets need, with those that it waits for."""
    found = {}  # type: dict[Any, list[Any]]
    pending = list(targets)
    while pending:
        op = pending.pop()
        if op not in found:
            found[op] = [tensor.op for tensor in op.inputs] + list(op.control_inputs)
            pending += found[op]
    return found


def _is_write(op):
    # type: (Any) -> bool
    if not WRITE.match(op.type) or op.inputs[0].op.type not in _SHARED_IN_PLACE:
        return False
    is_initializer = op.name == op.inputs[0].op.name + "/Assign"
    return not is_initializer and op._control_flow_context is None
