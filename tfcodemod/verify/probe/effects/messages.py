"""Records what the program's own lines log, or write to standard error."""

import os
import re
import sys

from .. import frames, log
from ..hooks import TENSORFLOW, after_import, wrap

MYPY = False
if MYPY:
    from ..hints import Any, Site

MAX_LINES = 50000
_LOGGERS = re.compile(r"(logging|absl\.logging|tensorflow.*\.tf_logging)\b")

_lines = 0
_emitted = set()  # type: set[str]


def install():
    # type: () -> None
    after_import("logging", _patch)
    after_import(TENSORFLOW + r"ops\.gen_logging_ops", _patch_print_ops)
    sys.stderr = _Errors(sys.stderr)


def _patch(module):
    # type: (Any) -> None
    wrap(module.Logger, "handle", _handle)
    wrap(module.FileHandler, "_open", _open_log)


def _handle(original, logger, record):
    # type: (Any, Any, Any) -> Any
    """The message alone: its prefix has the time, and a line number that a migration moves."""
    libraries, site = frames.stack()
    if site and all(_LOGGERS.match(frames.module_of(frame)) for frame in libraries):
        try:
            message = record.getMessage()
        except Exception:  # `logging` reports a bad format, and carries on.
            message = "(a message that cannot be formatted)"
        _record(message, site)
    return original(logger, record)


def _open_log(original, handler):
    # type: (Any, Any) -> Any
    log.emit("log file", path=handler.baseFilename)
    return original(handler)


def _patch_print_ops(module):
    # type: (Any) -> None
    """They write to standard error from C++, among the messages of TensorFlow itself."""
    wrap(module, "print_v2", _print_to_a_file)
    wrap(module, "_print", _print_unread)


def _print_to_a_file(original, text, output_stream="stderr", *args, **kwargs):
    # type: (Any, Any, str, *Any, **Any) -> Any
    if output_stream == "stdout" or output_stream.startswith("file://"):
        return original(text, output_stream, *args, **kwargs)
    if not hasattr(sys.modules["tensorflow.python.ops.logging_ops"], "_is_filepath"):
        return _print_unread(original, text, output_stream, *args, **kwargs)
    path = os.path.join(os.path.dirname(log.SETTINGS["events"]), "tf.print")
    _emit_once("outside", path=path, is_fresh=True)
    return original(text, "file://" + path, *args, **kwargs)


def _print_unread(original, *args, **kwargs):
    # type: (Any, *Any, **Any) -> Any
    _emit_once("unread", what="what TensorFlow's print ops write to standard error")
    return original(*args, **kwargs)


def _emit_once(kind, **fields):
    # type: (str, **Any) -> None
    if kind not in _emitted:
        _emitted.add(kind)
        log.emit(kind, **fields)


class _Errors(object):
    def __init__(self, stream):
        # type: (Any) -> None
        self._stream = stream
        self._parts = []  # type: list[Any]

    def __getattr__(self, name):
        # type: (str) -> Any
        return getattr(self._stream, name)

    def write(self, text):
        # type: (Any) -> Any
        written = self._stream.write(text)
        libraries, site = frames.stack()
        if site and not libraries:
            self._parts.append(_decoded(text))
            if self._parts[-1].endswith(("\n", "\r")):
                parts, self._parts = self._parts, []
                _record("".join(parts), site)
        return written


def _decoded(text):
    # type: (Any) -> Any
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else text


def _record(message, site):
    # type: (Any, Site) -> None
    global _lines
    for text in _decoded(message).splitlines():
        if not text.strip():
            continue
        _lines += 1
        if _lines <= MAX_LINES:
            log.emit("logged", step=log.steps, site=site, text=text.rstrip())
        elif _lines == MAX_LINES + 1:
            log.emit("note", message="Only the first 50,000 logged lines were compared.")
