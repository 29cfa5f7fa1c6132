"""What the libraries that we know give back. Each has a file; this one asks them in turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.kinds import UNKNOWN, Kind, Value
from tfcodemod.analysis.values.site import Site
from tfcodemod.knowledge import python as python_library
from tfcodemod.knowledge.keras import values as keras_library
from tfcodemod.knowledge.tensorflow import values as tensorflow_library
from tfcodemod.names.dotted import last_part

Answer = Iterable[Value] | None  # None where a library does not know

_FUNCTIONS: Sequence[Callable[[str, Site], Answer]] = (
    tensorflow_library.function,
    keras_library.function,
    python_library.function,
)
_METHODS: Sequence[Callable[[Value, str, Site], Answer]] = (
    tensorflow_library.method,
    keras_library.method,
    python_library.method,
)
_ATTRIBUTES: Sequence[Callable[[Value, str], Answer]] = (
    tensorflow_library.attribute,
    keras_library.attribute,
    python_library.attribute,
)
_CLASSES = {**tensorflow_library.CLASSES, **keras_library.CLASSES, **python_library.CLASSES}


def _first(answers: Iterable[Answer]) -> Iterable[Value]:
    return next((answer for answer in answers if answer is not None), [UNKNOWN])


def attribute(value: Value, name: str) -> Iterable[Value]:
    return _first(ask(value, name) for ask in _ATTRIBUTES)


def instance(class_: Value) -> Value:
    kind = _CLASSES.get(class_.name) if class_.kind is Kind.NAME else None
    return Value(kind, "\0" if kind is Kind.STRING else "") if kind else UNKNOWN


def result(callee: Value, site: Site) -> Iterator[Value]:
    """What calling something that is not the project's own gives."""
    if callee.kind is Kind.NAME:
        for value in _first(ask(callee.name, site) for ask in _FUNCTIONS):
            is_class = value is UNKNOWN and last_part(callee.name)[:1].isupper()
            yield site.made(Kind.OBJECT, callee.name) if is_class else value
    elif callee.kind in (Kind.LAYER, Kind.MODEL):
        yield from keras_library.applied(site)
    elif callee.name == python_library.NAMED_TUPLE:
        yield site.made(Kind.OBJECT, callee.name)
    elif name := method_name(site):
        for receiver in site.receiver:
            # Methods of the project's classes are followed by the caller.
            if receiver.kind not in (Kind.NONE, Kind.NAME):
                yield from _first(ask(receiver, name, site) for ask in _METHODS)
    else:
        yield UNKNOWN


def method_name(site: Site) -> str:
    callee = site.inference.term(Ref(site.path, site.callee_term))
    is_method = callee[0] == "attribute" or (callee[0] == "name" and "." in callee[1].lstrip("."))
    return last_part(callee[-1]) if is_method else ""
