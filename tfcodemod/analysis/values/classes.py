"""The project's own classes: what they derive from, and what their attributes hold."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tfcodemod.analysis.flow.terms import Ref
from tfcodemod.analysis.values.kinds import UNKNOWN, Kind, Value

if TYPE_CHECKING:
    from tfcodemod.analysis.values.inference import Inference

# The name of an INSTANCE that is `self`, which may be of a subclass; and of `super()`.
SELF = "self"
SUPER = "super"
_MOST_RELATIVES = 16


def bases_of(inference: "Inference", class_: Ref) -> list[Value]:
    terms = inference.class_(class_)["bases"]
    bases = (inference.values(Ref(class_.path, term)) for term in terms)
    return [
        base for found in bases for base in (sorted(found, key=repr) if len(found) > 1 else found)
    ]


def lineage(inference: "Inference", class_: Ref) -> list[Ref]:
    """A class and its ancestors in the project, nearest first."""
    found = [class_]
    for known in found:
        for base in bases_of(inference, known) if len(found) < _MOST_RELATIVES else ():
            if base.kind is Kind.CLASS and base.at and base.at not in found:
                found.append(base.at)
    return found


def library_bases(inference: "Inference", class_: Ref) -> list[str]:
    """The names of the TensorFlow and Keras classes that a class derives from."""
    return [
        base.name
        for known in lineage(inference, class_)
        for base in bases_of(inference, known)
        if base.kind is Kind.NAME and base.name.startswith(("tensorflow.", "keras."))
    ]


def descendants(inference: "Inference", class_: Ref) -> list[Ref]:
    found = [class_]
    for known in found:
        name = inference.class_(known)["name"]
        for path in inference.modules_that("derive", name, known.path)[:_MOST_RELATIVES]:
            for number in inference.look_up(path, "derived", name):
                child = Ref(path, number)
                if len(found) > _MOST_RELATIVES:
                    return found[1:]
                if child not in found and any(b.at == known for b in bases_of(inference, child)):
                    found.append(child)
    return found[1:]


def attribute_of_object(
    inference: "Inference", owner: Value, name: str, reader: str
) -> Iterator[Value]:
    assert owner.at
    is_found = False
    for class_ in lineage(inference, owner.at)[owner.name == SUPER :]:
        members = _members(inference, class_, name)
        is_found = is_found or name in inference.class_(class_)["members"]
        yield from _bound(inference, owner, members)
        if any(member.kind is Kind.FUNCTION for member in members):
            break  # a method hides those of the classes above it
    for class_ in descendants(inference, owner.at) if owner.name == SELF else ():
        is_found = is_found or name in inference.class_(class_)["members"]
        yield from _bound(inference, owner, _members(inference, class_, name))
    for path in sorted({reader, owner.at.path}):
        for receiver, stored in inference.look_up(path, "stores", name)[:_MOST_RELATIVES]:
            if any(value.at == owner.at for value in inference.values(Ref(path, receiver))):
                is_found = True
                yield from inference.values(Ref(path, stored))
    if not is_found:
        bases = library_bases(inference, owner.at)
        base = inference.libraries.instance(Value(Kind.NAME, bases[0])) if bases else None
        yield from inference.libraries.attribute(base, name) if base else [UNKNOWN]


def _members(inference: "Inference", class_: Ref, name: str) -> list[Value]:
    terms = inference.class_(class_)["members"].get(name, ())
    return [value for term in terms for value in inference.values(Ref(class_.path, term))]


def _bound(inference: "Inference", owner: Value, members: list[Value]) -> Iterator[Value]:
    for member in members:
        if member.kind is not Kind.FUNCTION or not member.at:
            yield member
            continue
        function = inference.function(member.at)
        decorators = set(function["decorators"])
        if decorators & {"property", "cached_property", "lazy_property"}:
            yield from inference.results([member])
        elif function["owner"] is None or "staticmethod" in decorators:
            yield member
        elif "setter" not in decorators:
            is_bound = owner.kind is Kind.INSTANCE or "classmethod" in decorators
            yield member._replace(kind=Kind.METHOD) if is_bound else member
