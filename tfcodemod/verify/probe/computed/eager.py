"""Records the steps of an eager program: its gradients and its calls of a `tf.function`.

Where a library takes the gradients, the updates stand in for them.
"""

import functools
import sys

from .. import frames, log, summary
from ..hooks import FUNCTIONS, OPTIMIZERS, TENSORFLOW, wrap_method
from . import trace

MYPY = False
if MYPY:
    from ..hints import Any

_updates = 0


def install():
    # type: () -> None
    wrap_method(TENSORFLOW + r"eager\.backprop", "GradientTape", "gradient", _gradient)
    wrap_method(TENSORFLOW + FUNCTIONS, "Function", "__call__", _function)
    for pattern, class_name in OPTIMIZERS:
        wrap_method(pattern, class_name, "apply_gradients", _update)


def _step(call, run, describe):
    # type: (str, Any, Any) -> Any
    if log.in_step() or not sys.modules["tensorflow"].executing_eagerly():
        return run()
    libraries, site = frames.stack()
    if libraries:
        return run()
    trace.before_eager_step()
    return log.step(call, site, run, describe)


def _gradient(original, tape, target, *args, **kwargs):
    # type: (Any, Any, Any, *Any, **Any) -> Any
    return _step(
        "GradientTape.gradient",
        functools.partial(original, tape, target, *args, **kwargs),
        lambda result: summary.describe("loss", target) + summary.describe("gradient", result),
    )


def _update(original, *args, **kwargs):
    # type: (Any, *Any, **Any) -> Any
    global _updates
    run = functools.partial(original, *args, **kwargs)
    is_eager = getattr(sys.modules["tensorflow"], "executing_eagerly", bool)()
    if log.in_step() or log.steps > _updates or not is_eager:
        return run()
    _updates += 1
    trace.before_eager_step()
    return log.step("apply_gradients", frames.stack()[1], run, lambda result: [])


def _function(original, *args, **kwargs):
    # type: (Any, *Any, **Any) -> Any
    run = functools.partial(original, *args, **kwargs)
    return _step("tf.function", run, functools.partial(summary.describe, "result"))
