"""Records the files that the program writes outside its copy of the project."""

import importlib
import io
import os
import re
import sys

from .. import frames, log
from ..hooks import TENSORFLOW, wrap_method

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
                _record(stream.name, mode)
        return stream


def install():
    # type: () -> None
    builtins = importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__")
    is_one = vars(builtins)["open"] is io.open
    vars(builtins)["open"] = _Open(vars(builtins)["open"])
    vars(io)["open"] = vars(builtins)["open"] if is_one else _Open(io.open)
    wrap_method(r"h5py\._hl\.files", "File", "__init__", _open_hdf5)
    wrap_method(TENSORFLOW + r"training\.saver", "Saver", "save", _save_checkpoint)
    objects = TENSORFLOW + r"(training\.tracking\.util|checkpoint\.checkpoint)"
    wrap_method(objects, "TrackableSaver", "save", _save_checkpoint)
    wrap_method(r"pydot(\.core|_ng|plus\.graphviz)?", "Dot", "write", _write_diagram)


def _write_diagram(original, graph, path, *args, **kwargs):
    # type: (Any, Any, Any, *Any, **Any) -> Any
    """Each version of Keras draws a model in its own way."""
    if not hasattr(path, "write"):
        log.emit("log file", path=os.path.abspath(_text(path)))
        log.emit("unread", what="%s (a diagram)" % os.path.basename(_text(path)))
    return original(graph, path, *args, **kwargs)


def _open_hdf5(original, file, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> None
    original(file, *args, **kwargs)
    if file.mode != "r":
        with log.shielded():
            mode = args[1] if len(args) > 1 else kwargs.get("mode")
            _record(file.filename, mode or "a", is_asked_for=True)


def _save_checkpoint(original, *args, **kwargs):
    # type: (Any, *Any, **Any) -> Any
    prefix = original(*args, **kwargs)
    name = prefix.numpy() if hasattr(prefix, "numpy") else prefix
    if isinstance(name, (bytes, type(""), type(b"".decode()))):
        with log.shielded():
            _record(_text(name) + ".index", "w", is_asked_for=True)
    return prefix


def _text(name):
    # type: (Any) -> Any
    return getattr(os, "fsdecode", lambda name: name)(name)


def _record(name, mode, is_asked_for=False):
    # type: (Any, str, bool) -> None
    path = os.path.realpath(_text(name))
    if path in _seen or path.startswith(log.SETTINGS["root"] + os.sep):
        return
    _seen.add(path)
    libraries, site = frames.stack()
    is_cache = any(_KEEPS_CACHES.match(frames.module_of(frame)) for frame in libraries)
    if site and (is_asked_for or not is_cache):
        # What is added to a file follows what earlier runs have left there.
        log.emit("outside", path=path, is_fresh=bool(set(mode) & set("wx")))
