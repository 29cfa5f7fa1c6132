"""Records the arrays and eager tensors that the user's lines make, in a traced run.

These have no graph to follow: data on its way to the model, and all of an eager program.
"""

import collections
import re
import sys

from .. import frames, log, summary
from ..hooks import LAYERS, wrap_method

MYPY = False
if MYPY:
    from ..hints import Any, FrameType, Site

MAX_VALUES = 5000
MAX_ELEMENTS = 1 << 24
VISITS_OF_EACH_LINE = 2
_IN_PLACE = re.compile(r"^([\w.]+) *(?:[-+*/%]|//|\*\*)=")
_UNINITIALISED = re.compile(r"\b(empty(_like)?|ndarray)\(")

_visits = collections.Counter()  # type: collections.Counter[Any]
_values = 0


def begin():
    # type: () -> None
    if log.SETTINGS["trace"] is not None:
        sys.settrace(_enter)
        log.finishers.append(lambda: sys.settrace(None))
        wrap_method(LAYERS, "Layer", "__call__", _layer)


def _enter(frame, event, argument):
    # type: (FrameType, str, Any) -> Any
    is_wanted = _values < MAX_VALUES and frames.project_path(frame.f_code.co_filename)
    return _Follower() if is_wanted else None


def _is_due(place):
    # type: (Any) -> bool
    """The first visits count, and those in the step that is known to differ."""
    key = place, log.steps + 1 == log.SETTINGS["trace"]
    _visits[key] += 1
    return _visits[key] <= VISITS_OF_EACH_LINE


class _Follower(object):
    """The trace function of one frame. It compares the frame's arrays around a line."""

    def __init__(self):
        # type: () -> None
        self._site = None  # type: Site | None
        self._before = {}  # type: dict[str, int]

    def __call__(self, frame, event, argument):
        # type: (FrameType, str, Any) -> Any
        site, self._site = self._site, None
        if site and not _UNINITIALISED.search(site[3]):
            in_place = _IN_PLACE.findall(site[3])
            arrays = _arrays(frame)
            for name in sorted(arrays):
                if id(arrays[name]) != self._before.get(name) or name in in_place:
                    _record("`%s`" % name, arrays[name], site)
            if event == "return" and _is_array(argument):
                _record("The result of `%s`" % site[2], argument, site)
        if event == "line" and _is_due((frame.f_code, frame.f_lineno)):
            self._site = frames.site_of(frame)
            self._before = {name: id(array) for name, array in _arrays(frame).items()}
        return self


def _arrays(frame):
    # type: (FrameType) -> dict[str, Any]
    named = list(frame.f_locals.items())
    try:
        # Not `vars`: the object may be half built, and have a `__getattr__` of its own.
        attributes = object.__getattribute__(frame.f_locals.get("self"), "__dict__")
    except (AttributeError, TypeError):
        attributes = {}
    named += [("self.%s" % name, value) for name, value in list(attributes.items())]
    return {name: value for name, value in named if _is_array(value)}


def _is_array(value):
    # type: (Any) -> bool
    if type(value).__name__ == "EagerTensor":
        is_numeric = value.dtype.is_floating or value.dtype.is_integer
        return bool(is_numeric and value.shape.num_elements() <= MAX_ELEMENTS)
    is_ndarray = type(value).__name__ == "ndarray"
    return is_ndarray and value.dtype.kind in "fiu" and bool(value.size <= MAX_ELEMENTS)


def _layer(original, layer, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> Any
    result = original(layer, *args, **kwargs)
    site = frames.made_at(layer)
    if site and _is_array(result) and _is_due(id(layer)):
        _record("The output of `%s`" % layer.name, result, site)
    return result


def _record(label, array, site):
    # type: (str, Any, Site) -> None
    global _values
    _values += 1
    if _values <= MAX_VALUES:
        with log.shielded():
            log.emit("assigned", step=log.steps + 1, value=summary.summarise(label, array, site))
