"""Records what the program's own lines log, or write to standard error."""

import re
import sys

from .. import frames, log
from ..hooks import after_import, wrap

MYPY = False
if MYPY:
    from ..hints import Any, Site

MAX_LINES = 50000
_LOGGERS = re.compile(r"(logging|absl\.logging|tensorflow.*\.tf_logging)\b")

_lines = 0


def install():
    # type: () -> None
    after_import("logging", _patch)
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
