"""What an expression can hold."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple, TypeVar

from tfcodemod.analysis.flow.terms import Ref


class Kind(str, Enum):
    UNKNOWN = "unknown"
    # Named things.
    NAME = "name"  # anything imported from outside the project
    MODULE = "module"
    FUNCTION = "function"
    METHOD = "method"  # a function of the project, bound to its object
    CLASS = "class"
    INSTANCE = "instance"  # of a class of the project
    OBJECT = "object"  # made by a library, and none of the kinds below
    # Python's own.
    NONE = "none"
    BOOL = "bool"
    INT = "int"
    FLOAT = "float"
    STRING = "string"
    BYTES = "bytes"
    PATH = "path"
    FILE = "file"
    TUPLE = "tuple"
    LIST = "list"
    SET = "set"
    DICT = "dict"
    GENERATOR = "generator"
    # NumPy, TensorFlow and Keras.
    ARRAY = "array"
    TENSOR = "tensor"
    VARIABLE = "variable"
    SPARSE_TENSOR = "sparse tensor"
    KERAS_TENSOR = "Keras tensor"
    TENSOR_ARRAY = "TensorArray"
    SHAPE = "shape"
    DIMENSION = "dimension"
    DATASET = "Dataset"
    ITERATOR = "Iterator"
    PROTO = "proto message"
    SESSION = "Session"
    LAYER = "layer"
    MODEL = "Keras model"


TENSORS = frozenset({Kind.TENSOR, Kind.VARIABLE, Kind.SPARSE_TENSOR, Kind.KERAS_TENSOR})
CONTAINERS = frozenset({Kind.TUPLE, Kind.LIST, Kind.SET, Kind.DICT, Kind.GENERATOR})
UNKNOWN_TEXT = "\0"


class Value(NamedTuple):
    """One thing that an expression can hold.

    `name` is the canonical name of a NAME; the text of a literal, where known (a string has
    UNKNOWN_TEXT for its unknown parts); and otherwise what made the value: `numpy.zeros`, or
    `.batch` for a method. `at` is the term that made it, or the function or class itself.
    `holds` is the kind of a container's items where no term tells.
    """

    kind: Kind
    name: str = ""
    at: Ref | None = None
    holds: Kind | None = None


T = TypeVar("T")
Values = frozenset[Value]
UNKNOWN = Value(Kind.UNKNOWN)
ANYTHING: Values = frozenset({UNKNOWN})

_MANY = "\0many"
_MOST_OF_A_KIND = 8
_NEEDS_ITS_NAME = {Kind.NAME, Kind.MODULE, Kind.FUNCTION, Kind.METHOD, Kind.CLASS}


def widened(values: Values) -> Values:
    """`values`, with too many of one kind replaced by the kind alone, so that loops settle."""
    if len(values) < 2:
        return values
    by_kind: dict[Kind, list[Value]] = {}
    for value in values:
        by_kind.setdefault(value.kind, []).append(value)
    kept: list[Value] = []
    for kind, alike in by_kind.items():
        many = Value(kind, _MANY)
        if len(alike) > _MOST_OF_A_KIND or many in alike:
            kept += [many, UNKNOWN] if kind in _NEEDS_ITS_NAME else [many]
        else:
            kept += alike
    return frozenset(kept)


def kinds_in(values: Iterable[Value]) -> frozenset[Kind]:
    """The kinds among `values`. None is left out: code that uses a value has ruled it out."""
    kinds = frozenset(value.kind for value in values)
    return kinds - {Kind.NONE} or kinds or frozenset({Kind.UNKNOWN})


def only_kind(values: Iterable[Value]) -> Kind:
    kinds = kinds_in(values)
    return next(iter(kinds)) if len(kinds) == 1 else Kind.UNKNOWN


def agreed(answers: Iterable[T], otherwise: T) -> T:
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else otherwise


def literal_of(values: Values) -> str | int | float | bool | None:
    """The one string, number or truth value that `values` stands for, if there is just one."""
    if len(values) != 1:
        return None
    ((kind, text, *_),) = values
    if UNKNOWN_TEXT in text or (not text and kind is not Kind.STRING):
        return None
    if kind is Kind.BOOL:
        return text == "True"
    if kind in (Kind.INT, Kind.FLOAT):
        return int(text) if kind is Kind.INT else float(text)
    return text if kind is Kind.STRING else None
