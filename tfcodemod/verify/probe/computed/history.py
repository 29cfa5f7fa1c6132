"""Records how the variables change from step to step, in a run whose calls cannot be paired."""

from .. import log
from . import sessions, variables

MYPY = False
if MYPY:
    from ..hints import Any

# Without a limit of steps, the history serves only to say where two runs part.
EARLY_STEPS = 40

_last = {}  # type: dict[str, str]
_values = 0


def begin():
    # type: () -> None
    if log.SETTINGS["turns"] is not None:
        log.watchers.append(_record_changes)


def _record_changes():
    # type: () -> None
    global _values
    if log.steps > (log.SETTINGS["steps"] or EARLY_STEPS) or _values > log.MAX_VALUES:
        return
    changed = []  # type: list[dict[str, Any]]
    for value in sessions.read_all() + variables.read_eager():
        content = repr((value["sample"], value["figures"]))
        if _last.get(value["label"]) != content:
            _last[value["label"]] = content
            changed.append(value)
    if changed:
        _values += len(changed)
        log.emit("changed", step=log.steps, values=changed)
