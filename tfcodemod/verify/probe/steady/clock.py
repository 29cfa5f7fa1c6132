"""Runs the program's clock fast in the second run of a side.

What is left out of a comparison is what two runs disagree on, and on the real clock two runs often
take the same rounded time.
"""

import functools
import sys
import time

from .. import frames, log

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
        self._readings += 1
        ahead = (now - self._start) * (SPEED - 1) + self._readings * TICK * self._unit
        return now + type(now)(ahead)


def begin():
    # type: () -> None
    if not log.SETTINGS["again"]:
        return
    for clock in _CLOCKS:
        for name, unit in ((clock, 1), (clock + "_ns", 10**9)):
            if hasattr(time, name) and (name != "clock" or sys.version_info[0] == 2):
                setattr(time, name, _Fast(getattr(time, name), unit))
