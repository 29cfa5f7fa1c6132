"""Variables by their TensorFlow 1 names, for code that makes them as it computes."""

import contextlib
import copy
import dataclasses
import functools
import itertools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import tensorflow as tf

AUTO_REUSE = "auto"


@dataclasses.dataclass
class Scope:
    name: str = ""
    reuse: Any = False
    initializer: Any = None
    regularizer: Any = None
    prefix: str = ""  # of the name scope, which only `variable` heeds

    def reuse_variables(self) -> None:
        self.reuse = True


_scopes = [Scope()]
_variables: list[Any] = []
_shared: dict[str, Any] = {}
_penalties: list[Any] = []
_members: list[Any] = []
_taken: set[str] = set()
_opened: set[str] = set()
_memories: list[Any] = [None]


def reset() -> None:
    """Forgets every variable and name, so that the next model starts afresh."""
    for known in (_variables, _shared, _penalties, _members, _taken, _opened):
        known.clear()
    _scopes[:] = [Scope()]


def once(make: Callable[[], Any]) -> Any:
    """Within a `remembered` function, what `make` gave at this point of its first call."""
    return _memories[-1](make) if _memories[-1] else make()


def _copied(value: Any) -> Any:
    return copy.copy(value) if type(value).__name__ in ("list", "dict", "ndarray") else value


def remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """Makes its variables in its first call. Later calls use those, in the same order."""
    made: list[Any] = []

    @functools.wraps(function)
    def call(*args: Any) -> Any:
        is_first, turns = not made, itertools.count()

        def recall(make: Callable[[], Any]) -> Any:
            if is_first:
                _memories.append(None)
                made.append(_copied(make()))
                _memories.pop()
            return _copied(made[next(turns)])

        _memories.append(recall)
        try:
            result = function(*args)
        finally:
            _memories.pop()
        if next(turns) != len(made):
            raise RuntimeError(f"{function.__name__} did not take the path of its first call")
        return result

    return tf.autograph.experimental.do_not_convert(call)  # type: ignore[no-any-return]


def build(function: Callable[..., Any], *inputs: Any) -> Any:
    """Traces a function, which makes its variables. Takes and gives a spec for each tensor."""
    flat, results = tf.nest.flatten(inputs), []

    def trace(*tensors: Any) -> None:
        graph = tf.constant(0).graph
        graph.seed = None if graph.seed is None else graph.seed + len(_variables)
        fresh = iter(tensors)
        given = [next(fresh) if isinstance(it, tf.TensorSpec) else it for it in flat]
        results.append(function(*tf.nest.pack_sequence_as(inputs, given)))

    specs = [it for it in flat if isinstance(it, tf.TensorSpec)]
    tf.function(trace, autograph=False).get_concrete_function(*specs)
    return tf.nest.map_structure(
        lambda it: tf.TensorSpec(it.shape, it.dtype) if tf.is_symbolic_tensor(it) else it,
        results[-1],
    )


def _free(name: str, taken: set[str]) -> str:
    names = itertools.chain([name], (f"{name}_{number}" for number in itertools.count(1)))
    return next(it for it in names if it not in taken)


def _claim(name: str) -> str:
    """Names that differ only in case count as one."""
    free = _free(name.lower(), _taken)
    _taken.add(free)
    return name + free[len(name) :]


def _create(name: str, initial: Any, trainable: Any, dtype: Any) -> Any:
    with contextlib.nullcontext() if tf.is_symbolic_tensor(initial) else tf.init_scope():
        name = f"{_claim(name)}/"  # The slash makes it absolute.
        _variables.append(tf.Variable(initial, trainable is not False, name=name, dtype=dtype))
    return _variables[-1]


def variable(
    initial_value: Any, trainable: Any = True, *, name: Any = None, dtype: Any = None
) -> Any:
    """A new `tf.Variable`, numbered as `Variable_1` was."""
    return once(
        lambda: _create(_scopes[-1].prefix + (name or "Variable"), initial_value, trainable, dtype)
    )


def _glorot(shape: list[int], dtype: Any) -> Any:
    *field, inputs, outputs = shape if len(shape) > 1 else 2 * (shape or [1])
    limit = math.sqrt(6 / max(2, (inputs + outputs) * math.prod(field)))
    return (
        tf.random.uniform(shape, -limit, limit, dtype)
        if dtype.is_floating
        else tf.zeros(shape, dtype)
    )


def get_variable(
    name: str,
    shape: Any = None,
    dtype: Any = None,
    initializer: Any = None,
    regularizer: Any = None,
    trainable: Any = True,
) -> Any:
    def find() -> Any:
        scope = _scopes[-1]
        full = f"{scope.name}/{name}".lstrip("/")
        if scope.reuse != AUTO_REUSE and bool(scope.reuse) != (full in _shared):
            raise ValueError(f"Variable {full} {'does not exist' if scope.reuse else 'exists'}")
        if full not in _shared:
            kind = tf.as_dtype(dtype or tf.float32)
            start = (scope.initializer or _glorot) if initializer is None else initializer
            if callable(start):
                start = start() if isinstance(start, type) else start
                start = functools.partial(start, tf.TensorShape(shape).as_list(), dtype=kind)
            _shared[full] = _create(full, start, trainable, None)
            _penalties.append((regularizer or scope.regularizer, _shared[full]))
        return _shared[full]

    return once(find)


@contextlib.contextmanager
def variable_scope(
    name_or_scope: Any,
    default_name: Any = None,
    values: Any = None,
    initializer: Any = None,
    regularizer: Any = None,
    *,
    reuse: Any = None,
) -> Iterator[Scope]:
    def enter() -> tuple[Scope, set[str] | None]:
        outer = base = _scopes[-1]
        name = last = default_name if name_or_scope is None else name_or_scope
        if isinstance(name, Scope):
            base, name, last = name_or_scope, name_or_scope.name, name_or_scope.name.split("/")[-1]
        else:
            name = f"{outer.name}/{name}".lstrip("/")
            name = _free(name, _opened) if name_or_scope is None else name
        prefix = f"{_claim(outer.prefix + last)}/" if last else outer.prefix
        settings = initializer or base.initializer, regularizer or base.regularizer
        before = set(_opened) if base is name_or_scope else None
        return Scope(name, reuse or base.reuse, *settings, prefix), before

    def leave() -> None:
        """The numbering of the scopes within starts anew."""
        inner = {it for it in _opened if it.startswith(f"{scope.name}/")}
        _opened.difference_update(inner if before is None else _opened - before)
        _opened.update([scope.name] if before is None else before)

    scope, before = once(enter)
    _scopes.append(scope)
    try:
        yield scope
    finally:
        _scopes.pop()
        once(leave)


@contextlib.contextmanager
def name_scope(name: Any, default_name: Any = None, values: Any = None) -> Iterator[str]:
    scope, name = _scopes[-1], default_name if name is None else name
    outer, is_whole = scope.prefix, not name or name.endswith("/")
    scope.prefix = once(lambda: name or "" if is_whole else f"{_claim(outer + name)}/")
    try:
        yield scope.prefix
    finally:
        scope.prefix = outer


def get_variable_scope() -> Any:
    return once(lambda: _scopes[-1])


def slot(primary: Any, name: str, value: float | None = None) -> Any:
    """What is kept for a variable, as `w/Adam_1`. Without a value, it starts as a copy."""
    full = _free(f"{_scopes[-1].name}/{primary.name[:-2]}/{name}".lstrip("/"), _opened)
    _opened.add(full)
    filled = functools.partial(tf.constant, value, primary.dtype, primary.shape)
    return _create(full, primary.read_value if value is None else filled, False, None)


def accumulator(name: str, value: Any) -> Any:
    """What an optimizer keeps for all of its variables, as `beta1_power`."""
    return _create(_scopes[-1].prefix + name, value, False, None)


def global_variables(scope: Any = None) -> Any:
    return once(lambda: [it for it in _variables if re.match(scope or "", it.name)])


def trainable_variables(scope: Any = None) -> Any:
    return [it for it in global_variables(scope) if it.trainable]


def get_or_create_global_step() -> Any:
    def find() -> Any:
        if "" not in _shared:
            _shared[""] = get_variable("global_step", [], tf.int64, tf.zeros, trainable=False)
        return _shared[""]

    return once(find)


def regularization_losses(scope: Any = None) -> list[Any]:
    known = once(lambda: [it for it in _penalties if it[0] and re.match(scope or "", it[1].name)])
    losses = (regularizer(weights) for regularizer, weights in known)
    return [loss for loss in losses if loss is not None]


def regularization_loss(scope: Any = None) -> Any:
    return tf.add_n(regularization_losses(scope) or [tf.constant(0.0)])


def file_under(keys: Any, weights: Any) -> Any:
    """Adds a variable to the collections of these names."""
    once(lambda: _members.extend((key, weights) for key in keys or ()))
    return weights


def collection(key: str, scope: Any = None) -> Any:
    return once(
        lambda: [it for name, it in _members if name == key and re.match(scope or "", it.name)]
    )
