"""Switches the probe on, and records how the process ends."""

import atexit
import sys

from . import (
    assignments,
    eager,
    frames,
    graphs,
    log,
    models,
    ordering,
    output,
    seeds,
    sessions,
    sets,
    variables,
)

MYPY = False
if MYPY:
    from .hints import Any

MAX_MESSAGE = 2000


def install():
    # type: () -> None
    log.emit("start", python="%d.%d.%d" % sys.version_info[:3])
    for steadier in (seeds, sets, ordering):
        steadier.install()
    for recorder in (graphs, variables, sessions, models, eager, output, assignments):
        recorder.install()
    atexit.register(log.finish)
    sys.excepthook = _record_crash


def _record_crash(kind, error, traceback):
    # type: (Any, Any, Any) -> None
    sys.__excepthook__(kind, error, traceback)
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
    message = "%s: %s" % (kind.__name__, error)
    log.emit("crash", message=message[:MAX_MESSAGE], frames=[site for site in sites if site])
