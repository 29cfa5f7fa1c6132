"""Records how the program crashes, and the threads and child processes that fail while it lives."""

import os
import signal
import sys
import threading

from .. import frames, log
from ..computed import graphs
from ..hooks import after_import, wrap, wrap_method

MYPY = False
if MYPY:
    from ..hints import Any

MAX_MESSAGE = 2000
_THREAD, _CHILD = "thread", "child process"
_STARTERS = ("subprocess", "multiprocessing")


def install():
    # type: () -> None
    sys.excepthook = _record_crash
    wrap(threading.Thread, "start", _start_thread)
    wrap_method(r"concurrent\.futures\._base", "Future", "set_exception", _fail_future)
    wrap_method(r"multiprocessing\.pool", "ApplyResult", "_set", _finish_task)
    wrap_method(r"multiprocessing\.pool", "MapResult", "_set", _finish_task)
    after_import(r"multiprocessing\.process", _patch_processes)
    wrap_method("subprocess", "Popen", "wait", _wait)
    wrap(os, "system", _wait)


def _record_crash(kind, error, traceback):
    # type: (Any, Any, Any) -> None
    sys.__excepthook__(kind, error, traceback)
    log.emit("crash", **_describe(error, traceback))


def _describe(error, traceback):
    # type: (Any, Any) -> dict[str, Any]
    sites = []
    while traceback is not None:
        frame = traceback.tb_frame
        sites.append(
            frames.site_at(frame.f_code.co_filename, traceback.tb_lineno, frame.f_code.co_name)
        )
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError) and error.filename:
        sites.append(frames.site_at(error.filename, error.lineno or 1, "<module>"))
    # An op fails in `Session.run`, far from the line that built it.
    sites.append(graphs.site_of(getattr(error, "op", None)))
    message = "%s: %s" % (type(error).__name__, error)
    return {"message": message[:MAX_MESSAGE], "frames": [site for site in sites if site]}


def _watch(worker, where):
    # type: (Any, str) -> None
    """On the object, since a subclass has a `run` of its own."""
    run = worker.run

    def watched():
        # type: () -> None
        try:
            run()
        except Exception as error:
            # A thread that feeds a session loses a race with its closing in some runs only.
            if type(error).__name__ != "CancelledError" and "closed Session" not in repr(error):
                log.emit("failure", where=where, **_describe(error, sys.exc_info()[2]))
            raise
        finally:
            vars(worker).pop("run", None)

    worker.run = watched


def _start_thread(original, thread):
    # type: (Any, Any) -> Any
    _watch(thread, _THREAD)
    return original(thread)


def _fail_future(original, future, error):
    # type: (Any, Any, Any) -> Any
    """A pool keeps the error, and says nothing unless the result is asked for."""
    failure = _describe(error, getattr(error, "__traceback__", None))
    is_remote = type(getattr(error, "__cause__", None)).__name__ == "_RemoteTraceback"
    if failure["frames"] or is_remote:
        log.emit("failure", where=_CHILD if is_remote else _THREAD, **failure)
    return original(future, error)


def _finish_task(original, result, index, outcome):
    # type: (Any, Any, int, tuple[bool, Any]) -> Any
    """So does a pool of `multiprocessing`."""
    if not outcome[0]:
        log.emit("failure", where=_CHILD, **_describe(outcome[1], None))
    return original(result, index, outcome)


def _patch_processes(module):
    # type: (Any) -> None
    process = getattr(module, "BaseProcess", None) or module.Process
    wrap(process, "_bootstrap", _in_child)
    wrap(process, "join", _join)


def _in_child(original, process, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> Any
    _watch(process, _CHILD)
    return original(process, *args, **kwargs)


def _join(original, process, *args, **kwargs):
    # type: (Any, Any, *Any, **Any) -> None
    original(process, *args, **kwargs)
    _record_status(process.exitcode)


def _wait(original, *args, **kwargs):
    # type: (Any, *Any, **Any) -> Any
    status = original(*args, **kwargs)
    _record_status(status)
    return status


def _record_status(status):
    # type: (int | None) -> None
    """Only of a child that the program itself waits for, and has not ended on purpose."""
    if status in (None, 0, -signal.SIGTERM, -signal.SIGKILL):
        return
    libraries, site = frames.stack()
    if site and all(frames.module_of(frame).startswith(_STARTERS) for frame in libraries):
        log.emit("failure", where=_CHILD, message="It ends with status %s" % status, frames=[site])
