"""Appends events to the record, one JSON object a line, and counts steps."""

import contextlib
import json
import os
import signal
import sys
import threading
import traceback

MYPY = False
if MYPY:
    from .hints import Any, Callable, Iterator, Site

SETTINGS = json.loads(os.environ["TFCODEMOD_PROBE"])  # type: dict[str, Any]
MAX_VALUES = 50000

# Called on both sides of each step, just before one that is to be taken, and at the end.
watchers = []  # type: list[Callable[[], None]]
preparers = []  # type: list[Callable[[], None]]
finishers = []  # type: list[Callable[[], None]]
steps = 0
_values = 0
_thread = threading.local()
_open = open  # The program's own is watched.


def emit(kind, **fields):
    # type: (str, **Any) -> None
    line = json.dumps(dict(fields, kind=kind)) + "\n"
    # One unbuffered append: threads and child processes share the file, and any may be killed.
    with _open(SETTINGS["events"], "ab", 0) as events:
        events.write(line.encode("ascii"))


@contextlib.contextmanager
def shielded():
    # type: () -> Iterator[None]
    """A fault of the probe is recorded as that, and does not pass for the program's."""
    try:
        yield
    except Exception:
        emit("fault", message=traceback.format_exc())


def in_step():
    # type: () -> bool
    return getattr(_thread, "in_step", False)


@contextlib.contextmanager
def outermost():
    # type: () -> Iterator[None]
    """What a recorded call does inside is the library's affair, and differs between versions."""
    _thread.in_step = True
    try:
        yield
    finally:
        _thread.in_step = False


def _call_all(functions):
    # type: (list[Callable[[], None]]) -> None
    for function in functions:
        with shielded():
            function()


def watch():
    # type: () -> None
    _call_all(watchers)


def before_step():
    # type: () -> None
    """A run stops here, so that the last step's results have been printed."""
    watch()
    if SETTINGS["steps"] is not None and steps >= SETTINGS["steps"]:
        finish()
        emit("stopped")
        os.killpg(0, signal.SIGKILL)
    _call_all(preparers)


def record_step(call, site, describe):
    # type: (str, Site | None, Callable[[], list[dict[str, Any]]]) -> None
    global steps, _values
    steps += 1
    watch()
    if _values >= MAX_VALUES:
        return
    with shielded():
        values = describe()
        emit("step", number=steps, call=call, site=site, values=values)
        _values += len(values) or 1
        if _values >= MAX_VALUES:
            emit("note", message="Results after step %d were not recorded." % steps)


def step(call, site, run, describe):
    # type: (str, Site | None, Callable[[], Any], Callable[[Any], list[dict[str, Any]]]) -> Any
    """Returns `run()`, and records it as one step."""
    before_step()
    with outermost():
        result = run()
        record_step(call, site, lambda: describe(result))
    return result


def finish():
    # type: () -> None
    _call_all(finishers)
    version = getattr(sys.modules.get("tensorflow"), "__version__", None)
    if version:
        emit("tensorflow", version=version)
