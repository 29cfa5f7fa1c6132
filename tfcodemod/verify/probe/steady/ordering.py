"""Fixes the order of draws that a seed leaves to the version, or to a race between threads."""

import importlib

from .. import log
from ..hooks import TENSORFLOW, after_import, wrap, wrap_method
from . import averages

MYPY = False
if MYPY:
    from ..hints import Any

_COUNTED_LAST = (
    "Standalone Keras counts an optimizer's steps and reads that count in no set order. "
    "The old code was run with the read first."
)
_STATE_FIRST = (
    "Standalone Keras stores a layer's next state and reads the last for gradients in no set "
    "order. The old code was run with the read first."
)


def install():
    # type: () -> None
    after_import(TENSORFLOW + r"data\.ops\.dataset_ops", _patch_datasets)
    after_import(
        TENSORFLOW + r"data\.experimental\.ops\.shuffle_ops",
        lambda module: wrap(module, "shuffle_and_repeat", _shuffle_and_repeat),
    )
    wrap_method(r"keras\.optimizers", "Optimizer", "get_gradients", _all_gradients_first)
    after_import(r"keras\.optimizers", _patch_counting)
    after_import(r"keras\.backend", lambda module: wrap(module, "rnn", _state_first))
    after_import(TENSORFLOW + r"training\.input", _patch_queues)
    wrap_method(TENSORFLOW + r"ops\.control_flow_ops", "WhileContext", "__init__", _one_at_a_time)


def _patch_datasets(module):
    # type: (Any) -> None
    wrap(getattr(module, "DatasetV2", module.Dataset), "shuffle", _shuffle)


def _shuffle(original, dataset, buffer_size, seed=None, reshuffle_each_iteration=None, **kwargs):
    # type: (Any, Any, Any, Any, Any, **Any) -> Any
    """Each version derives the seeds of later epochs in its own way, so all get the first's."""
    shuffled = original(dataset, buffer_size, seed, False, **kwargs)
    if reshuffle_each_iteration is False:  # A change of this argument must still show.
        return original(shuffled, 2, 1, False)
    return shuffled


def _one_at_a_time(original, context, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> None
    """Iterations of a loop that overlap take their draws in any order."""
    original(context, *args, **kwargs)
    context._parallel_iterations = 1


def _patch_queues(module):
    # type: (Any) -> None
    wrap(module, "_enqueue", _one_thread)
    wrap(module, "_shuffle_batch", _draw_from_a_full_queue)


def _one_thread(original, queue, tensors, threads, *args, **kwargs):
    # type: (Any, Any, Any, int, *Any, **Any) -> Any
    return original(queue, tensors, 1, *args, **kwargs)


def _draw_from_a_full_queue(original, tensors, batch_size, capacity, least, *args, **kwargs):
    # type: (Any, Any, Any, int, int, *Any, **Any) -> Any
    return original(tensors, batch_size, capacity, capacity - 1, *args, **kwargs)


def _shuffle_and_repeat(original, buffer_size, count=None, seed=None):
    # type: (Any, Any, Any, Any) -> Any
    return lambda dataset: dataset.shuffle(buffer_size, seed).repeat(count)


def _all_gradients_first(original, *args, **kwargs):
    # type: (Any, *Any, **Any) -> Any
    """Standalone Keras may update a weight in place while another gradient is still to read it."""
    operations = importlib.import_module("tensorflow.python.ops.control_flow_ops")
    return operations.tuple(original(*args, **kwargs))


def _patch_counting(optimizers):
    # type: (Any) -> None
    for name in ("SGD", "RMSprop", "Adagrad", "Adadelta", "Adam", "Adamax", "Nadam"):
        if "get_updates" in vars(getattr(optimizers, name, object)):
            wrap(getattr(optimizers, name), "get_updates", _count_last)


def _count_last(original, optimizer, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> Any
    """Otherwise Adam's first step is most often, but not always, a quarter too short."""
    updates = original(optimizer, *args, **kwargs)
    ops = [getattr(update, "op", update) for update in updates if not isinstance(update, tuple)]
    counts = [op for op in ops if op.type in ("AssignAdd", "AssignAddVariableOp")]
    if len(counts) == 1 and (hasattr(optimizer, "beta_1") or optimizer.initial_decay):
        counts[0]._add_control_inputs([op for op in ops if op is not counts[0]])
        log.emit("note", message=_COUNTED_LAST)
    return updates


def _state_first(original, step, inputs, initial_states, *args, **kwargs):
    # type: (Any, Any, Any, Any, *Any, **Any) -> Any
    """Before Keras 2.3, the state of a stateful layer is written in place."""
    shared = [type(state).__name__ == "RefVariable" for state in initial_states]
    if shared and all(shared) and averages.can_copy():
        initial_states = [averages.shared_copy(state, None, {}) for state in initial_states]
        log.emit("note", message=_STATE_FIRST)
    return original(step, inputs, initial_states, *args, **kwargs)
