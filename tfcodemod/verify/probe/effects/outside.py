"""Records the files that the program opens for writing outside its copy of the project."""

import importlib
import io
import os
import re
import sys

from .. import frames, log

MYPY = False
if MYPY:
    from ..hints import Any

_KEEPS_CACHES = re.compile(r"(tensorflow\w*|keras|tf_keras|importlib|matplotlib\.font_manager)\b")

_seen = set()  # type: set[str]


class _Open(object):
    """Not a function, since a class may keep `open` as an attribute."""

    def __init__(self, original):
        # type: (Any) -> None
        self.__wrapped__ = original

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(self.__wrapped__, name)

    def __reduce__(self):
        # type: () -> str
        return "open"

    def __call__(self, *args, **kwargs):
        # type: (*Any, **Any) -> Any
        stream = self.__wrapped__(*args, **kwargs)
        mode = args[1] if len(args) > 1 else kwargs.get("mode", "r")
        if set(mode) & set("wax+") and not isinstance(stream.name, (int, type(None))):
            with log.shielded():
                _record(getattr(os, "fsdecode", lambda name: name)(stream.name))
        return stream


def install():
    # type: () -> None
    builtins = importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__")
    is_one = vars(builtins)["open"] is io.open
    vars(builtins)["open"] = _Open(vars(builtins)["open"])
    vars(io)["open"] = vars(builtins)["open"] if is_one else _Open(io.open)


def _record(name):
    # type: (str) -> None
    path = os.path.realpath(name)
    if path in _seen or path.startswith(log.SETTINGS["root"] + os.sep):
        return
    _seen.add(path)
    libraries, site = frames.stack()
    if site and not any(_KEEPS_CACHES.match(frames.module_of(frame)) for frame in libraries):
        log.emit("outside", path=path)
