"""Names for the probe's type comments. Python 2 has no `typing` to import them from."""

from collections.abc import Callable as Callable
from collections.abc import Iterator as Iterator
from types import FrameType as FrameType
from typing import Any as Any
from typing import TypeAlias

# Path, line, function and the line's text.
Site: TypeAlias = tuple[str, int, str, str]
