"""A progress bar on a terminal, once a run has taken long enough to need one."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tfcodemod.engine.reading import Progress

_QUIET_SECONDS = 0.7


class _Bar:
    def __init__(self) -> None:
        self._started = time.monotonic()
        self._bar: Any = None

    def show(self, doing: str, done: int, total: int) -> None:
        if done == total:
            self.clear()
        elif self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
        elif time.monotonic() - self._started > _QUIET_SECONDS:
            from rich import console, progress  # Slow to import, and short runs do without.

            columns = (*progress.Progress.get_default_columns()[:2], progress.MofNCompleteColumn())
            screen = console.Console(stderr=True)
            self._bar = progress.Progress(*columns, console=screen, transient=True)
            self._bar.add_task(doing, total=total, completed=done)
            self._bar.start()

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = _Bar()
    try:
        yield bar.show if sys.stderr.isatty() else lambda *_: None
    finally:
        bar.clear()
