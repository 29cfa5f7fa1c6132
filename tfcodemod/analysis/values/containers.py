"""What comes out of a value by iterating, indexing or unpacking it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.kinds import CONTAINERS, TENSORS, UNKNOWN, UNKNOWN_TEXT, Kind, Value

if TYPE_CHECKING:
    from tfcodemod.analysis.values.inference import Inference

_SAME_ITEMS = {"builtins.list", "builtins.tuple", "builtins.sorted", "builtins.reversed"}
_ZIPPED = {"builtins.zip", "builtins.enumerate"}
ROW = "row"  # one tuple out of zip() or enumerate()
_SLICED = "slice"
# What Keras loads for a set of images: two splits, each of images and labels.
SPLITS, _SPLIT, IMAGES = "splits", "split", "images"
AS_TENSORS = "as tensors"  # a tuple or list that has been through a loop


def as_tensor(value: Value) -> Value:
    """What a value becomes when TensorFlow takes it in and hands it back."""
    is_converted = value.kind in (Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.ARRAY, Kind.VARIABLE)
    return Value(Kind.TENSOR) if is_converted else value


def parts_of(inference: "Inference", value: Value) -> list[Ref] | None:
    """The items of a tuple or list that is written out."""
    if value.kind not in (Kind.TUPLE, Kind.LIST) or not value.at or value.name == _SLICED:
        return None
    term = inference.term(value.at)
    return [Ref(value.at.path, item) for item in term[2]] if term[0] == "sequence" else None


def sliced(value: Value) -> Value:
    if value.kind in (Kind.TUPLE, Kind.LIST):
        return value if value.name not in ("", AS_TENSORS) else value._replace(name=_SLICED)
    if value.kind in TENSORS:
        return Value(Kind.KERAS_TENSOR if value.kind is Kind.KERAS_TENSOR else Kind.TENSOR)
    if value.kind is Kind.STRING:
        return Value(Kind.STRING, UNKNOWN_TEXT)
    return Value(value.kind) if value.kind in (Kind.SHAPE, Kind.ARRAY, Kind.BYTES) else UNKNOWN


def elements(inference: "Inference", values: Iterable[Value]) -> Iterator[Value]:
    """What iterating gives."""
    for value in values:
        if value.kind is Kind.DICT:
            yield UNKNOWN
        elif value.kind in (Kind.DATASET, Kind.ITERATOR):
            yield Value(Kind.TENSOR)
        else:
            yield from item(inference, value, None)


def item(inference: "Inference", value: Value, key: int | str | None) -> Iterator[Value]:
    """What `value[key]` gives; without a key, what any key gives."""
    if value.kind in CONTAINERS:
        yield from _contents(inference, value, key)
    elif value.kind is Kind.SHAPE:
        yield Value(Kind.DIMENSION)
    elif value.kind in TENSORS or value.kind is Kind.STRING:
        yield sliced(value)
    elif value.kind is Kind.ARRAY:
        yield from (Value(Kind.ARRAY), UNKNOWN)  # a row, or a number
    elif value.kind is not Kind.NONE:
        yield UNKNOWN


def _contents(inference: "Inference", value: Value, key: int | str | None) -> Iterator[Value]:
    if value.holds or not value.at:
        kind = value.holds or Kind.UNKNOWN
        yield Value(kind, UNKNOWN_TEXT if kind is Kind.STRING else "")
        return
    held: list[int] = []
    match inference.term(value.at):
        case ["sequence", _, items]:
            held = items
            if isinstance(key, int) and value.name != _SLICED and -len(items) <= key < len(items):
                held = [items[key]]
        case ["collection", _, element] | ["extended", _, element]:
            held = [element]
        case ["mapping", items, others]:
            held = [items[key]] if key in items else [*items.values(), *others]
        case _:
            yield from _made_by_call(inference, value, key)
    for term in held:
        found = inference.values(Ref(value.at.path, term))
        yield from map(as_tensor, found) if value.name == AS_TENSORS else found


def _made_by_call(inference: "Inference", value: Value, key: int | str | None) -> Iterator[Value]:
    site = inference.site_of(value)
    if site and value.name in _ZIPPED:
        yield Value(Kind.TUPLE, ROW, value.at)
    elif site and value.name == ROW and isinstance(key, int):
        position = key - (site.name == "builtins.enumerate")
        if position < 0 <= key:
            yield Value(Kind.INT)
        elif 0 <= position < len(site.positional):
            yield from _elements_of_argument(inference, site.argument(position))
        else:
            yield UNKNOWN
    elif value.name == SPLITS:
        yield value._replace(name=_SPLIT)
    elif value.name == _SPLIT:
        yield Value(Kind.ARRAY, IMAGES, value.at) if key == 0 else Value(Kind.ARRAY)
    elif site and value.name in _SAME_ITEMS:
        yield from _elements_of_argument(inference, site.argument(0))
    else:
        yield UNKNOWN


def _elements_of_argument(inference: "Inference", values: Iterable[Value]) -> Iterator[Value]:
    # `rows = list(rows)` in a loop would otherwise be followed for ever.
    for value in values:
        if value.name in _SAME_ITEMS or value.name == ROW:
            yield UNKNOWN
        else:
            yield from elements(inference, [value])
