"""The rank and dtype of an array or tensor, as far as the code that makes it tells."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from tfcodemod.analysis import containers
from tfcodemod.analysis.inference import Inference
from tfcodemod.analysis.names import last_part
from tfcodemod.analysis.site import Site
from tfcodemod.analysis.values import Kind, Value, Values

T = TypeVar("T")
LONGEST_CHAIN = 30
_NUMBERS = {Kind.INT: "int", Kind.FLOAT: "float", Kind.BOOL: "bool", Kind.STRING: "string"}
_CONVERTS = {"array", "asarray", "constant", "convert_to_tensor", "astype", "cast", "copy"}
_FROM_SHAPE = {"zeros", "ones", "empty", "random", "random_sample"}


class Layout(NamedTuple):
    rank: int | None = None
    dtype: str = ""  # such as "uint8", or just "int"
    is_fed: bool = False  # a placeholder

    @property
    def is_integral(self) -> bool:
        return "int" in self.dtype or self.dtype.startswith("bool")


def agreed(answers: Iterable[T], otherwise: T) -> T:
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else otherwise


def dtype_named(values: Values) -> str:
    names = (last_part(v.name) if v.kind in (Kind.NAME, Kind.STRING) else "" for v in values)
    return agreed(names, "")


def rank_of_shape(inference: Inference, shapes: Values) -> int | None:
    def rank(shape: Value) -> int | None:
        if shape.kind is Kind.SHAPE and (site := inference.site_of(shape)):
            return rank_of_shape(inference, site.argument(0)) if site.name else None
        parts = containers.parts_of(inference, shape)
        return 1 if shape.kind is Kind.INT else None if parts is None else len(parts)

    return agreed(map(rank, shapes), None)


def layout_of(inference: Inference, values: Values, steps: int = LONGEST_CHAIN) -> Layout:
    if not steps or len(values) != 1:
        dtypes = {_NUMBERS.get(value.kind, "") for value in values}
        return Layout(0, dtypes.pop()) if len(dtypes) == 1 and all(dtypes) else Layout()
    (value,) = values
    if value.kind in _NUMBERS:
        return Layout(0, _NUMBERS[value.kind])
    if parts := containers.parts_of(inference, value):
        rows = [layout_of(inference, inference.values(part), steps // 2) for part in parts[:8]]
        is_whole = len(parts) <= 8 or rows[0].dtype == "float"
        dtype = agreed((row.dtype for row in rows), "") if is_whole else ""
        return Layout(None if rows[0].rank is None else rows[0].rank + 1, dtype)
    site = inference.site_of(value)
    if site is None or value.kind not in (Kind.ARRAY, Kind.TENSOR):
        return Layout()
    if value.name == containers.IMAGES:
        return Layout(3 if "mnist" in site.name else 4, "uint8")
    return _made_by(site, value.name, lambda inner: layout_of(inference, inner, steps - 1))


def _made_by(site: Site, maker: str, layout: Callable[[Values], Layout]) -> Layout:
    inference, name, is_method = site.inference, last_part(maker), maker.startswith(".")
    rest = 0 if is_method else 1  # the position of the argument after the array
    source = site.receiver if is_method else site.argument(0)
    dtype = dtype_named(site.argument(None, "dtype"))
    if name in _CONVERTS:
        given = site.argument(rest, "dtype")
        before = layout(source)
        if "shape" in site.keywords or (name == "constant" and len(site.positional) > 2):
            before = before._replace(rank=rank_of_shape(inference, site.argument(2, "shape")))
        return before._replace(dtype=dtype_named(given)) if given else before
    if name == "reshape":
        is_spread = is_method and len(site.positional) > 1
        rank = rank_of_shape(inference, site.argument(rest, "shape"))
        return layout(source)._replace(rank=len(site.positional) if is_spread else rank)
    if name == "placeholder":
        rank = rank_of_shape(inference, site.argument(1, "shape"))
        return Layout(rank, dtype_named(site.argument(0, "dtype")), is_fed=True)
    if name in _FROM_SHAPE:
        given = site.argument(1, "dtype")
        rank = rank_of_shape(inference, site.argument(0, "shape"))
        return Layout(rank, dtype_named(given) if given else "float")
    if name in ("arange", "range"):
        bounds = (layout(site.values(term)).dtype for term in site.positional)
        return Layout(1, dtype if "dtype" in site.keywords else agreed(bounds, ""))
    if name == "randint":
        return Layout(rank_of_shape(inference, site.argument(2, "size")), dtype or "int")
    if name in ("rand", "randn") and "*" not in site.keywords:
        return Layout(len(site.positional), "float")
    return Layout(dtype=dtype)
