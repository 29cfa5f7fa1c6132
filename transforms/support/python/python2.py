"""What Python 2 had built in, and Python 3 lacks or has with other results."""

import io
import operator
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

_HALF_AWAY_FROM_ZERO = Context(prec=800, rounding=ROUND_HALF_UP)  # Any float fits, exactly.


def round(number: Any, ndigits: int = 0) -> float:
    """Rounds a half away from zero, and always gives a float."""
    exact = Decimal(float(number))
    if not exact.is_finite():
        return float(exact)
    step = Decimal(1).scaleb(-operator.index(ndigits))
    return float(exact.quantize(step, context=_HALF_AWAY_FROM_ZERO))


def cmp(left: Any, right: Any) -> int:
    return 0 if left == right else -1 if left < right else 1


def decode(text: Any, encoding: str = "ascii", errors: str = "strict") -> str:
    """Decodes bytes. What was a byte string in Python 2 may be text already, and then stays."""
    return text if isinstance(text, str) else str(text, encoding, errors)


def as_bytes(data: Any) -> Any:
    """Bytes that Python 2 pickled as a string are read back as Latin-1 text."""
    return data.encode("latin1") if isinstance(data, str) else data


class TakingText(io.BufferedWriter):
    """A file that is open for writing bytes, and takes text too, as it did in Python 2."""

    def __init__(self, file: io.BufferedWriter, encoding: str = "utf-8") -> None:
        super().__init__(file.detach())
        self._encoding = encoding

    def write(self, data: Any) -> int:
        return super().write(data.encode(self._encoding) if isinstance(data, str) else data)
