"""How values flow through one module, as plain data that other processes can read.

A term says how a value is made from other terms, which it names by their index:

    ("unknown",)                          ("name", dotted)
    ("constant", kind, text)              ("text", parts)
    ("attribute", base, name)             ("call", callee, arguments, keywords, line)
    ("item", base, key)                   ("slice", base)
    ("element", base)                     ("unpacked", base, position)
    ("entered", base)                     ("operation", operator, left, right)
    ("sequence", kind, items)             ("collection", kind, element)
    ("mapping", items, other_values)      ("extended", container, element)
    ("function", index)                   ("class", index)
    ("parameter", function, name)         ("union", members)
    ("super", class)

A dotted name starts with dots where its import is relative, and with `?` where nothing in the
module binds it. A call's `keywords` has the key `*` where `*args` or `**kwargs` hide arguments.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

Term = Sequence[Any]
UNKNOWN_TERM = 0
UNBOUND = "?"
HIDDEN_ARGUMENTS = "*"


class Ref(NamedTuple):
    """A term, function or class of some module."""

    path: str
    number: int


class Function(TypedDict):
    name: str
    owner: int | None  # the class that it is a method of
    decorators: list[str]
    positional: list[str]
    defaults: dict[str, int]
    annotations: dict[str, int]
    returns: list[int]


class Class(TypedDict):
    name: str
    bases: list[int]
    options: list[str]  # the text of its decorators and keywords
    members: dict[str, list[int]]  # what the body binds, and what methods store on `self`


class Flow(TypedDict):
    terms: list[Term]
    functions: list[Function]
    classes: list[Class]
    globals: dict[str, int]
    calls: dict[str, list[int]]  # by the last name of what is called
    callbacks: dict[str, list[int]]  # calls, by the name of a function that they are handed
    stores: dict[str, list[tuple[int, int]]]  # `receiver.name = value`, apart from `self`
    derived: dict[str, list[int]]  # classes, by the last name of a base
