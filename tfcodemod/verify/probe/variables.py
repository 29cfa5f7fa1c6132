"""Records each variable when it is made, and its value at the end."""

import collections
import re

from . import frames, graphs, log, summary
from .hooks import FUNCTIONS, KERAS, OPTIMIZERS, TENSORFLOW, after_import, wrap, wrap_method

MYPY = False
if MYPY:
    from .hints import Any, Callable, FrameType, Iterator, Site

# How many numbers are read at a time, or kept alive for the end.
MAX_ELEMENTS = 1 << 25
_MODULES = r"ops\.(variables|ref_variable|resource_variable_ops)|" + FUNCTIONS
_KERAS = re.compile(KERAS)
_BOOKKEEPING = re.compile(KERAS + r".*(optimizer|metric)")
_UPDATE = re.compile(r"(Resource)?(Sparse)?(Apply|Assign|Scatter)")

_names = collections.Counter()  # type: collections.Counter[str]
_eager = collections.deque()  # type: collections.deque[tuple[str, Any]]
_eager_elements = 0
_optimizer_site = None  # type: Site | None


def install():
    # type: () -> None
    after_import("%s(%s)" % (TENSORFLOW, _MODULES), _patch)
    for pattern, class_name in OPTIMIZERS:
        wrap_method(pattern, class_name, "apply_gradients", _note_optimizer)
    log.finishers.append(lambda: _release_eager(keep=-1))


def _patch(module):
    # type: (Any) -> None
    names = ["RefVariable", "ResourceVariable", "UnliftedInitializerVariable"]
    if not hasattr(module, "VariableMetaclass"):  # Before TensorFlow 1.11.
        names.append("Variable")
    for name in names:
        kind = vars(module).get(name)
        if kind is not None and kind.__module__ == module.__name__:
            wrap(kind, "__init__", _create)


def _is_bookkeeping(libraries):
    # type: (list[FrameType]) -> bool
    """Keras's own counters, metrics and optimizer slots are laid out anew in each version."""
    keras = [frame for frame in libraries if _KERAS.match(frames.module_of(frame))]
    if any(_BOOKKEEPING.match(frames.module_of(frame)) for frame in keras):
        return True
    functions = set(frame.f_code.co_name for frame in keras)
    asked_for = all("backend" in frames.module_of(frame) for frame in keras)
    return not asked_for and "add_weight" not in functions


def _create(original, variable, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> None
    global _eager_elements
    original(variable, *args, **kwargs)
    if _is_bookkeeping(frames.stack()[0]):
        return
    with log.shielded():
        name = variable.name.rpartition(":")[0] or variable.name
        _names[name] += 1
        if _names[name] > 1:
            name += " (number %d of that name)" % _names[name]
        shape = variable.get_shape()
        log.emit(
            "variable",
            name=name,
            shape=None if shape.ndims is None else shape.as_list(),
            dtype=variable.dtype.base_dtype.name,
            site=frames.origin(),
        )
        if getattr(variable, "_in_graph_mode", True):
            graphs.notes_on(variable.graph).variables.append((name, variable))
        else:
            _eager.append((name, variable))
            _eager_elements += _size(variable)
            _release_eager(keep=MAX_ELEMENTS * 8)
            if log.SETTINGS["trace"] is not None:
                log.emit("initial", value=summary.summarise(name, variable))


def _note_optimizer(original, optimizer, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> Any
    """An eager variable has no graph to tell what updates it."""
    global _optimizer_site
    _optimizer_site = frames.made_at(optimizer)
    return original(optimizer, *args, **kwargs)


def _size(variable):
    # type: (Any) -> int
    return variable.get_shape().num_elements() or 1


def _release_eager(keep):
    # type: (int) -> None
    global _eager_elements
    while _eager and _eager_elements > keep:
        name, variable = _eager.popleft()
        _eager_elements -= _size(variable)
        log.emit("final", step=log.steps, value=_summarise_eager(name, variable))


def _summarise_eager(name, variable):
    # type: (str, Any) -> dict[str, Any]
    is_trained = getattr(variable, "trainable", True)
    return summary.summarise(name, variable, _optimizer_site if is_trained else None)


def read_eager():
    # type: () -> list[dict[str, Any]]
    return [_summarise_eager(name, variable) for name, variable in _eager]


def read(run, named):
    # type: (Callable[[Any], Any], list[tuple[str, Any]]) -> Iterator[dict[str, Any]]
    """Summaries of the initialised variables among `named`, each with the line that updates it."""
    variables = [variable for _, variable in named]
    if len(named) == 1 or 0 < sum(map(_size, variables)) <= MAX_ELEMENTS:
        try:
            arrays = run(variables)
        except Exception as error:
            if type(error).__name__ not in ("FailedPreconditionError", "NotFoundError"):
                raise
        else:
            for index, (name, variable) in enumerate(named):
                yield summary.summarise(name, arrays[index], _updated_at(variable))
            return
    if len(named) > 1:
        for half in (named[: len(named) // 2], named[len(named) // 2 :]):
            for value in read(run, half):
                yield value


def _updated_at(variable):
    # type: (Any) -> Site | None
    users = list(variable.op.outputs[0].consumers())
    # An update under `cond` takes the variable through a switch.
    for switch in [op for op in users if op.type.endswith("Switch")]:
        users += [op for branch in switch.outputs for op in branch.consumers()]
    updates = [op for op in users if _UPDATE.match(op.type)]
    # Plain assignments are mostly initializers and savers.
    updates = [op for op in updates if op.type not in ("Assign", "AssignVariableOp")]
    return graphs.site_of(min(updates, key=lambda op: op._id)) if updates else None
