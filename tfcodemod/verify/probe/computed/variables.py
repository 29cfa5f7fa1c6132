"""Records each variable when it is made, and its value at the end."""

import collections
import re
import sys

from .. import frames, log, summary
from ..hooks import FUNCTIONS, KERAS, OPTIMIZERS, TENSORFLOW, after_import, wrap, wrap_method
from ..steady import draws, races
from . import graphs

MYPY = False
if MYPY:
    from ..hints import Any, Callable, FrameType, Iterator, Site

# How many numbers are read at a time, or kept alive for the end.
MAX_ELEMENTS = 1 << 25
_MODULES = r"ops\.(variables|ref_variable|resource_variable_ops)|" + FUNCTIONS
_KERAS = re.compile(KERAS)
_BOOKKEEPING = re.compile(KERAS + r".*(optimizer|metric)")
_SLOTS = re.compile(TENSORFLOW + r"training\.optimizer$")

_names = collections.Counter()  # type: collections.Counter[str]
_eager = collections.deque()  # type: collections.deque[tuple[str, Any]]
_unread = []  # type: list[tuple[str, Any]]
_eager_elements = 0
_optimizer_site = None  # type: Site | None


def install():
    # type: () -> None
    after_import("%s(%s)" % (TENSORFLOW, _MODULES), _patch)
    wrap_method(r"keras\.src\.backend\.common\.variables", "Variable", "__init__", _declare)
    wrap_method(
        TENSORFLOW + FUNCTIONS,
        "Function",
        "_initialize_uninitialized_variables",
        _initialise_lifted,
    )
    for pattern, class_name in OPTIMIZERS:
        for method in ("apply_gradients", "apply"):
            wrap_method(pattern, class_name, method, _note_optimizer)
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
    # In an RNN cell, the program's own `get_variable` passes through a getter of Keras's.
    functions = set(frame.f_code.co_name for frame in libraries)
    asked_for = all("backend" in frames.module_of(frame) for frame in keras)
    return not asked_for and not functions & {"add_weight", "get_variable"}


def _declare(original, variable, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> None
    """Keras 3 may make the TensorFlow variable later, when the stack does not tell whose it is."""
    backend = sys.modules["keras.src.backend.config"].backend()
    if backend != "tensorflow":
        log.emit("backend", name=backend)
    vars(variable)["_probe_origin"] = _is_bookkeeping(frames.stack()[0]), frames.origin()
    original(variable, *args, **kwargs)


def _keras3_owner(libraries):
    # type: (list[FrameType]) -> Any
    owners = (
        frame.f_locals.get("self") for frame in libraries if frame.f_code.co_name == "_initialize"
    )
    return next((owner for owner in owners if hasattr(owner, "_probe_origin")), None)


def _create(original, variable, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> None
    global _eager_elements
    original(variable, *args, **kwargs)
    libraries = frames.stack()[0]
    owner = _keras3_owner(libraries)
    is_keras3 = owner is not None
    is_bookkeeping, site = (
        owner._probe_origin if is_keras3 else (_is_bookkeeping(libraries), frames.origin())
    )
    if is_bookkeeping:
        return
    with log.shielded():
        name = owner.path if is_keras3 else variable.name.rpartition(":")[0] or variable.name
        _names[name] += 1
        if _names[name] > 1:
            name += " (number %d of that name)" % _names[name]
        shape = None if variable.get_shape().ndims is None else variable.get_shape().as_list()
        is_slot = any(map(_makes_slots, libraries))
        in_graph = getattr(variable, "_in_graph_mode", True)
        log.emit(
            "variable",
            name=name,
            shape=shape,
            dtype=variable.dtype.base_dtype.name,
            site=site,
            trainable=_is_trainable(variable, libraries),
            slot=is_slot,
            drawn=not is_slot and draws.note_variable(shape),
            eager=not in_graph,
            keras3=is_keras3,
        )
        if in_graph:
            graphs.notes_on(variable.graph).variables.append((name, variable))
        else:
            _eager.append((name, variable))
            _eager_elements += _size(variable)
            _release_eager(keep=MAX_ELEMENTS * 8)
            if log.SETTINGS["trace"] is not None or draws.is_aligned():
                _unread.append((name, variable))
                if sys.modules["tensorflow"].executing_eagerly():
                    _record_initial(*_unread.pop())


def _makes_slots(frame):
    # type: (FrameType) -> bool
    """A moving average that is debiased has state of its own, as an optimizer does."""
    return bool(_SLOTS.match(frames.module_of(frame)) or frame.f_code.co_name == "_zero_debias")


def _is_trainable(variable, libraries):
    # type: (Any, list[FrameType]) -> bool
    """Standalone Keras keeps to itself which weights are not."""
    asked = [frame.f_locals for frame in libraries if frame.f_code.co_name == "add_weight"]
    is_frozen = any(arguments.get("trainable") is False for arguments in asked)
    return bool(getattr(variable, "trainable", False)) and not is_frozen


def _record_initial(name, variable):
    # type: (str, Any) -> None
    log.emit("initial", value=summary.summarise(name, variable))


def _initialise_lifted(original, *args, **kwargs):
    # type: (Any, *Any, **Any) -> Any
    """A variable that a `tf.function` makes has no value until its first trace is over."""
    result = original(*args, **kwargs)
    with log.shielded():
        while _unread and sys.modules["tensorflow"].executing_eagerly():
            _record_initial(*_unread.pop())
    return result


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


def eager():
    # type: () -> list[tuple[str, Any]]
    return list(_eager)


def read_eager():
    # type: () -> list[dict[str, Any]]
    return [_summarise_eager(name, variable) for name, variable in _eager]


def read(run, named):
    # type: (Callable[[Any], Any], list[tuple[str, Any]]) -> Iterator[dict[str, Any]]
    """Summaries of the initialised variables among `named`, each with the line that updates it."""
    for name, variable, array in arrays(run, named):
        yield summary.summarise(name, array, _updated_at(variable))


def arrays(run, named):
    # type: (Callable[[Any], Any], list[tuple[str, Any]]) -> Iterator[tuple[str, Any, Any]]
    """The initialised variables among `named`, each with its name and its value."""
    variables = [variable for _, variable in named]
    if len(named) == 1 or 0 < sum(map(_size, variables)) <= MAX_ELEMENTS:
        try:
            values = run(variables)
        except Exception as error:
            if type(error).__name__ not in ("FailedPreconditionError", "NotFoundError"):
                raise
        else:
            for index, (name, variable) in enumerate(named):
                yield name, variable, values[index]
            return
    if len(named) > 1:
        for half in (named[: len(named) // 2], named[len(named) // 2 :]):
            for found in arrays(run, half):
                yield found


def _updated_at(variable):
    # type: (Any) -> Site | None
    users = list(variable.op.outputs[0].consumers())
    # An update under `cond` takes the variable through a switch.
    for switch in [op for op in users if op.type.endswith("Switch")]:
        users += [op for branch in switch.outputs for op in branch.consumers()]
    updates = [op for op in users if races.WRITE.match(op.type)]
    # Plain assignments are mostly initializers and savers.
    updates = [op for op in updates if op.type not in ("Assign", "AssignVariableOp")]
    return graphs.site_of(min(updates, key=lambda op: op._id)) if updates else None
