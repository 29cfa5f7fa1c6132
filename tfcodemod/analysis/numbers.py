"""Whether an expression holds whole numbers or fractions, be it a scalar, an array or a tensor."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from tfcodemod.analysis import containers
from tfcodemod.analysis.inference import Inference
from tfcodemod.analysis.library import method_name
from tfcodemod.analysis.names import last_part
from tfcodemod.analysis.options import option_values
from tfcodemod.analysis.refinement import Refinement
from tfcodemod.analysis.site import Site
from tfcodemod.analysis.terms import Ref
from tfcodemod.analysis.values import CONTAINERS, UNKNOWN, Kind, Value

_WHOLE, _REAL = Value(Kind.INT), Value(Kind.FLOAT)
_NUMBERS = {Kind.INT, Kind.BOOL, Kind.FLOAT}
_LIBRARIES = {"builtins", "cv2", "keras", "math", "numpy", "random", "scipy", "tensorflow", "time"}
_WHOLE_TYPE = re.compile(r"(u?int\d*|int_|long|bool_?)$")
_REAL_TYPE = re.compile(r"(float\d*|float_|floatx|double|half|complex\d*)$")
_DEEPEST_LIST = 3

# By last name, which NumPy, TensorFlow, `math` and the methods of arrays have in common.
_GIVE_WHOLE = set(
    """argmax argmin argsort bincount count count_nonzero find index int_shape num_elements
    randint randrange rank searchsorted shape size to_int32 to_int64""".split()
)
_GIVE_REAL = set(
    """arccos arcsin arctan arctan2 atan2 average batch_norm batch_normalization ceil clock conv1d
    conv2d conv2d_transpose cos dense dropout erf exp floor fully_connected gradients hypot
    l2_loss l2_normalize linspace loadtxt log log10 log1p log2 log_softmax median norm normal
    percentile predict rand randn random random_normal round rsqrt sigmoid sin softmax softplus
    sqrt std tan tanh time to_double to_float total_seconds true_divide truediv truncated_normal
    uniform var""".split()
)
_KEEP_TYPE = set(
    """abs absolute add_n amax amin array asarray concat concatenate constant convert_to_tensor
    copy cumsum eval expand_dims flatten gather hstack identity item max min pad prod ravel
    reduce_max reduce_mean reduce_min reduce_prod reduce_sum relu reshape sign square squeeze stack
    sum tile transpose Variable vstack zeros_like ones_like""".split()
)
_COMBINE = set(
    """add arange clip dot matmul max maximum min minimum mul multiply outer pow power sub
    subtract""".split()
)
_REAL_BY_DEFAULT = set("empty eye get_variable ones random_uniform zeros".split())
_TYPE_POSITION = {
    **dict.fromkeys(("astype", "placeholder"), 0),
    **dict.fromkeys("array asarray cast constant decode_raw empty ones zeros".split(), 1),
    "get_variable": 2,
    "random_uniform": 3,
}


class Numbers(Refinement):
    """Here an array or a tensor is just its kind of number."""

    def __init__(self, plain: Inference) -> None:
        super().__init__(plain)
        self._option = cache(lambda name: option_values(plain, name) or [UNKNOWN])

    def named(self, path: str, dotted: str) -> Iterable[Value]:
        return [
            number for value in super().named(path, dotted) for number in self._constant_of(value)
        ]

    def _constant_of(self, value: Value) -> Iterable[Value]:
        owner, _, name = value.name.rpartition(".")
        if value.kind is Kind.NAME and owner.endswith("FLAGS"):
            return self._option(name)
        return [_REAL if owner in ("math", "numpy") and name in ("pi", "e", "inf") else value]

    def attribute(self, value: Value, name: str, reader: str) -> Iterable[Value]:
        if value.name.endswith("FLAGS") or value.name == "argparse.Namespace":
            return self._option(name)
        if value.kind in (*_NUMBERS, Kind.UNKNOWN, Kind.TENSOR, Kind.ARRAY):
            if name == "shape":
                return [Value(Kind.TUPLE, holds=Kind.INT)]
            if name in ("ndim", "num_examples") or (name == "size" and value.kind in _NUMBERS):
                return [_WHOLE]
            if name in ("T", "value") and value.kind in _NUMBERS:
                return [Value(value.kind)]
        return super().attribute(value, name, reader)

    def _evaluate(self, ref: Ref) -> Iterable[Value]:
        operation, *parts = self.term(ref)
        if operation in ("item", "slice", "element", "unpacked"):
            base = self._of(ref, parts[0])
            if all(value.kind in (*_NUMBERS, Kind.NONE) for value in base):
                return [Value(value.kind) for value in base if value.kind is not Kind.NONE]
        values = super()._evaluate(ref)
        return [_WHOLE if value.kind is Kind.DIMENSION else value for value in values]

    def _operation(self, ref: Ref, operator: str, left: int, right: int) -> Iterator[Value]:
        sides = [{value.kind for value in self._of(ref, side)} for side in (left, right)]
        is_true_division = operator == "Div" and not self.project.floors_division(ref.path)
        if not all(sides):
            return
        if operator != "Compare" and (is_true_division or {Kind.FLOAT} in sides):
            yield _REAL
        else:
            yield from super()._operation(ref, operator, left, right)

    def _call(self, ref: Ref, *_: Any) -> Iterator[Value]:
        site = self.site(ref)
        kinds = {callee.kind for callee in site.callee}
        found = None
        if site.name.partition(".")[0] in _LIBRARIES:
            operands = [site.values(term) for term in site.positional]
            found = self._result(site, last_part(site.name), operands)
        elif kinds == {Kind.UNKNOWN} and (method := method_name(site)):
            found = self._method_result(site, method)
        if kinds:
            yield from super()._call(ref) if found is None else found

    def _method_result(self, site: Site, name: str) -> Iterable[Value] | None:
        if name == "parse_args":
            return [Value(Kind.OBJECT, "argparse.Namespace")]
        if name in ("get_shape", "as_list"):
            return [Value(Kind.TUPLE, holds=Kind.INT)]
        if name == "run" and site.positional:
            return site.argument(0)
        return self._result(site, name, [site.receiver, *map(site.values, site.positional)])

    def _result(self, site: Site, name: str, operands: list[Any]) -> Iterable[Value] | None:
        if types := site.argument(_TYPE_POSITION.get(name), "dtype"):
            return [_of_type(type_.name) for type_ in types]
        if site.argument_term(_TYPE_POSITION.get(name), "dtype") is not None:
            return []  # not worked out yet
        if name in _GIVE_WHOLE or site.name == "cv2.imread":
            return [_WHOLE]
        # Only TensorFlow keeps the mean of integers whole, and it calls that `reduce_mean`.
        if name in _GIVE_REAL or name in _REAL_BY_DEFAULT or name == "mean":
            return [_REAL]
        if name.endswith("_with_logits") or site.name.startswith("tensorflow.losses."):
            return [_REAL]
        if name in _COMBINE and (name not in ("max", "min") or site.name.startswith("builtins.")):
            numbers = [set(self._numbers_in(operand)) for operand in operands]
            return [_REAL] if {_REAL} in numbers else set().union(*numbers) if all(numbers) else []
        if name in _KEEP_TYPE and operands:
            return list(self._numbers_in(operands[0]))
        return None if (number := _of_type(name)) is UNKNOWN else [number]

    def _numbers_in(self, values: Iterable[Value], depth: int = 0) -> Iterator[Value]:
        for value in values:
            if value.kind in CONTAINERS and depth < _DEEPEST_LIST:
                inner = set(self._numbers_in(containers.elements(self, [value]), depth + 1))
                yield from [_REAL] if _REAL in inner else inner
            elif value.kind in _NUMBERS:
                yield _REAL if value.kind is Kind.FLOAT else _WHOLE
            elif value.kind is not Kind.NONE:
                yield UNKNOWN


def _of_type(name: str) -> Value:
    if _WHOLE_TYPE.match(last_part(name)):
        return _WHOLE
    return _REAL if _REAL_TYPE.match(last_part(name)) else UNKNOWN
