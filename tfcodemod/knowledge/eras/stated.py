"""What the user says that code was written for: `--from`, and the setting."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tfcodemod.analysis.project.facts import Dialect, Era

ERAS = [era.value for era in Era if era is not Era.UNKNOWN]
DIALECTS = [Dialect.PYTHON2.value, Dialect.PYTHON3.value]


class Origin(NamedTuple):
    path: str  # a folder or file of the project; empty for all of it
    value: str  # one of ERAS or DIALECTS


class Stated:
    """Of the origins that cover a module, the earliest counts."""

    def __init__(self, origins: Iterable[Origin] = (), converted: Collection[str] = ()) -> None:
        self._origins = list(origins)
        self._converted = converted

    def but_for(self, converted: Collection[str]) -> "Stated":
        """A converted module is current, whatever it was written for."""
        return Stated(self._origins, converted)

    def era(self, path: str) -> Era | None:
        return next((Era(value) for value in self._values(path) if value in ERAS), None)

    def dialect(self, path: str) -> Dialect | None:
        return next((Dialect(value) for value in self._values(path) if value in DIALECTS), None)

    def _values(self, path: str) -> Iterator[str]:
        if path in self._converted:
            yield from (Era.CURRENT.value, Dialect.PYTHON3.value)
        for top, value in self._origins:
            if not top or f"{path}/".startswith(f"{top}/"):
                yield value
