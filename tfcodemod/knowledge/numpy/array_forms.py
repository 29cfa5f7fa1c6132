"""The rank and the element type of an array or tensor, as far as the code shows them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from tfcodemod.analysis.values import containers
from tfcodemod.analysis.values.kinds import CONTAINERS, Kind, Value, kinds_in

if TYPE_CHECKING:
    from tfcodemod.analysis.values.inference import Inference

PYTHON_INT, PYTHON_FLOAT = "Python's int", "Python's float"
# Of any width. TensorFlow's numbers are no more than this, since NumPy's promotion is not theirs.
WHOLE, REAL = "some int", "some float"
_SCALARS = {
    Kind.INT: PYTHON_INT,
    Kind.BOOL: PYTHON_INT,
    Kind.FLOAT: PYTHON_FLOAT,
    Kind.STRING: "string",
}
_DEEPEST_LIST = 4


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
    if value.kind in _SCALARS:
        return Form(0, True, _SCALARS[value.kind])
    if value.kind is Kind.ARRAY and ":" in value.name:
        rank, exact, dtype = value.name.split(":")
        return Form(int(rank), bool(exact), dtype)
    return Form()


def forms_in(values: Iterable[Value]) -> set[Form]:
    return {form_of(value) for value in values if value.kind is not Kind.NONE}


def nested(inference: "Inference", values: Iterable[Value], depth: int = 0) -> set[Form]:
    """What `np.asarray` makes of these."""
    forms = set()
    for value in values:
        if value.kind in CONTAINERS and depth < _DEEPEST_LIST:
            inner = nested(inference, set(containers.elements(inference, [value])), depth + 1)
            widest = max(inner, key=lambda form: (number_type(form.dtype) == REAL, form))
            if number_type(widest.dtype) == REAL:  # one fraction makes fractions of all
                inner = {one._replace(dtype=broadcast(one, widest).dtype) for one in inner}
            forms |= {form.plus(1) for form in inner}
        elif value.kind is not Kind.NONE:
            forms.add(form_of(value))
    return forms or {Form()}


def number_type(dtype: str) -> str:
    """WHOLE, REAL, or nothing."""
    return REAL if "float" in dtype else WHOLE if "int" in dtype else ""


def number_kinds(values: Iterable[Value]) -> frozenset[Kind]:
    """The kinds among `values`, where an array or a tensor is just its kind of number."""
    kinds = {WHOLE: Kind.INT, REAL: Kind.FLOAT}
    return kinds_in(Value(kinds.get(number_type(form_of(v).dtype), v.kind)) for v in values)


def broadcast(one: Form, other: Form) -> Form:
    """The result of arithmetic in NumPy 1, where a scalar never widened an array of floats."""
    low, high = sorted(
        (one, other), key=lambda form: (not form.is_scalar, form.dtype != PYTHON_INT)
    )
    dtype = high.dtype if low.dtype in (high.dtype, PYTHON_INT) else ""
    if low.is_scalar and high.dtype.startswith("float") and not high.is_scalar:
        dtype = high.dtype
    elif one.dtype and other.dtype and {"float64", PYTHON_FLOAT} & {one.dtype, other.dtype}:
        dtype = "" if REAL in (one.dtype, other.dtype) else "float64"
    types = {number_type(one.dtype), number_type(other.dtype)}
    dtype = dtype or (REAL if REAL in types else WHOLE if types == {WHOLE} else "")
    return Form(max(one.rank, other.rank), one.is_exact and other.is_exact, dtype)
