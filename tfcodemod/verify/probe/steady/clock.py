"""Runs the program's clock fast in the second run of a side.

What is left out of a comparison is what two runs disagree on, and on the real clock two runs often
take the same rounded time.
"""

from __future__ import absolute_import

import datetime
import functools
import importlib
import sys
import time

from .. import frames, log
from ..hooks import wrap

MYPY = False
if MYPY:
    from ..hints import Any

SPEED = 7.3
# Seconds that each reading adds, so that even an instant takes long enough to show.
TICK = 1.37
_CLOCKS = ["time", "clock", "monotonic", "perf_counter", "process_time"]


class _Fast(object):
    """Not a function, since a class may keep a clock as an attribute."""

    def __init__(self, real, unit):
        # type: (Any, int) -> None
        self._real, self._unit, self._start, self._readings = real, unit, real(), 0
        functools.update_wrapper(self, real)

    def __call__(self):
        # type: () -> Any
        now = self._real()
        if not frames.project_path(sys._getframe(1).f_code.co_filename):
            return now  # Libraries time their waits with it.
        return now + type(now)(self.lead(now))

    def lead(self, now):
        # type: (float) -> float
        self._readings += 1
        return float((now - self._start) * (SPEED - 1) + self._readings * TICK * self._unit)


class _StandsForDatetime(type):
    def __instancecheck__(cls, value):
        # type: (Any) -> bool
        return isinstance(value, datetime.datetime)


def _fast_datetime():
    # type: () -> Any
    """A module like `datetime`. The real class cannot be patched."""
    real_time = time.time
    clock = _Fast(real_time, 1)

    def ahead(read):
        # type: (Any) -> Any
        return staticmethod(
            lambda *args, **named: (
                read(*args, **named) + datetime.timedelta(seconds=clock.lead(real_time()))
            )
        )

    real = datetime.datetime
    members = {name: ahead(getattr(real, name)) for name in ("now", "today", "utcnow")}
    members["__new__"] = staticmethod(lambda kind, *args, **named: real(*args, **named))
    module = type(sys)("datetime")
    vars(module).update(vars(datetime), datetime=_StandsForDatetime("datetime", (real,), members))
    return module


def _import(stand_in, original, name, globals=None, *args, **kwargs):
    # type: (Any, Any, str, Any, *Any, **Any) -> Any
    module = original(name, globals, *args, **kwargs)
    is_users = module is datetime and frames.project_path((globals or {}).get("__file__") or "")
    return stand_in if is_users else module


def begin():
    # type: () -> None
    if not log.SETTINGS["again"]:
        return
    builtins = importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__")
    wrap(builtins, "__import__", functools.partial(_import, _fast_datetime()))
    for clock in _CLOCKS:
        for name, unit in ((clock, 1), (clock + "_ns", 10**9)):
            if hasattr(time, name) and (name != "clock" or sys.version_info[0] == 2):
                setattr(time, name, _Fast(getattr(time, name), unit))
