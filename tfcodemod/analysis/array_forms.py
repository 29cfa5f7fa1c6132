"""The rank and the element type of an array or tensor, as far as the code shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from tfcodemod.analysis.values import Kind, Value

_NUMBERS = (Kind.INT, Kind.BOOL, Kind.FLOAT)
PYTHON_INT, PYTHON_FLOAT = "Python's int", "Python's float"


class Form(NamedTuple):
    rank: int = 0  # at least, unless it is exact
    is_exact: bool = False
    dtype: str = ""

    @property
    def is_scalar(self) -> bool:
        return self.is_exact and not self.rank

    @property
    def value(self) -> Value:
        if self.is_scalar and self.dtype in (PYTHON_INT, PYTHON_FLOAT):
            return Value(Kind.INT if self.dtype == PYTHON_INT else Kind.FLOAT)
        dtype = {PYTHON_INT: "int64", PYTHON_FLOAT: "float64"}.get(self.dtype, self.dtype)
        return Value(Kind.ARRAY, f"{self.rank}:{'exact' * self.is_exact}:{dtype}")

    def plus(self, axes: int) -> "Form":
        return self._replace(rank=max(self.rank + axes, 0))


def form_of(value: Value) -> Form:
    if value.kind in _NUMBERS:
        return Form(0, True, PYTHON_FLOAT if value.kind is Kind.FLOAT else PYTHON_INT)
    if value.kind is Kind.ARRAY and ":" in value.name:
        rank, exact, dtype = value.name.split(":")
        return Form(int(rank), bool(exact), dtype)
    return Form()


def forms_in(values: Iterable[Value]) -> set[Form]:
    return {form_of(value) for value in values if value.kind is not Kind.NONE}


def broadcast(one: Form, other: Form) -> Form:
    """The result of arithmetic in NumPy 1, where a scalar never widened an array of floats."""
    low, high = sorted(
        (one, other), key=lambda form: (not form.is_scalar, form.dtype != PYTHON_INT)
    )
    dtype = high.dtype if low.dtype in (high.dtype, PYTHON_INT) else ""
    if low.is_scalar and high.dtype.startswith("float") and not high.is_scalar:
        dtype = high.dtype
    elif one.dtype and other.dtype and {"float64", PYTHON_FLOAT} & {one.dtype, other.dtype}:
        dtype = "float64"
    return Form(max(one.rank, other.rank), one.is_exact and other.is_exact, dtype)
