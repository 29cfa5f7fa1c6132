"""What arithmetic gives."""

from collections.abc import Iterable

from tfcodemod.analysis.values.containers import sliced
from tfcodemod.analysis.values.kinds import TENSORS, UNKNOWN, UNKNOWN_TEXT, Kind, Value, Values

_WHOLE = {Kind.INT, Kind.BOOL}
_NUMBERS = {*_WHOLE, Kind.FLOAT}
_TEXTS = {Kind.STRING, Kind.PATH}
_LONGEST_TEXT = 200


def text_of(values: Values) -> str:
    """The text of a string or path, with UNKNOWN_TEXT for what cannot be told."""
    texts = {value.name if value.kind in _TEXTS else UNKNOWN_TEXT for value in values}
    return texts.pop() if len(texts) == 1 else UNKNOWN_TEXT


def operate(operator: str, left: Value, right: Value) -> Iterable[Value]:
    kinds = {left.kind, right.kind}
    if Kind.NONE in kinds:
        return []
    if left.kind is Kind.STRING and operator == "Mod":
        head, field, tail = left.name.rpartition("%")
        return [
            Value(Kind.STRING, UNKNOWN_TEXT + tail.lstrip("0123456789.")[1:] if field else head)
        ]
    if kinds & TENSORS:
        return [Value(Kind.KERAS_TENSOR if Kind.KERAS_TENSOR in kinds else Kind.TENSOR)]
    if Kind.ARRAY in kinds:
        return [Value(Kind.ARRAY), *([UNKNOWN] if Kind.UNKNOWN in kinds else [])]
    if operator == "Compare":
        return [Value(Kind.BOOL) if kinds <= _NUMBERS else UNKNOWN]
    if kinds <= _NUMBERS:
        return _arithmetic(operator, kinds, right)
    if kinds <= {*_WHOLE, Kind.DIMENSION}:
        return [Value(Kind.DIMENSION)]
    if Kind.PATH in kinds and operator == "Div":
        return [_joined(Kind.PATH, left, "/", right)]
    if Kind.STRING in kinds and operator == "Add":
        return [_joined(Kind.STRING, left, "", right)]
    if left.kind in (Kind.LIST, Kind.TUPLE) and operator in ("Add", "Mult"):
        added = right if right.kind is left.kind else Value(left.kind)
        return [sliced(left), sliced(added)] if operator == "Add" else [sliced(left)]
    if Kind.FLOAT in kinds:
        return [Value(Kind.FLOAT), UNKNOWN]
    return [UNKNOWN]


def _arithmetic(operator: str, kinds: set[Kind], right: Value) -> Iterable[Value]:
    if Kind.FLOAT in kinds or operator == "Div":
        return [Value(Kind.FLOAT)]
    is_fraction = operator == "Pow" and right.name.startswith("-")
    return [Value(Kind.FLOAT if is_fraction else Kind.INT)]


def _joined(kind: Kind, left: Value, separator: str, right: Value) -> Value:
    text = text_of(frozenset({left})) + separator + text_of(frozenset({right}))
    return Value(kind, text if len(text) < _LONGEST_TEXT else UNKNOWN_TEXT)
