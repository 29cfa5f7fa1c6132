"""Syntax that an earlier Python accepted and today's does not."""

import enum
from typing import NamedTuple


class Change(NamedTuple):
    """Replaces `text[start:end]`."""

    start: int
    end: int
    text: str


class Old(enum.Enum):
    """A kind of old syntax. The value names it in a message."""

    PRINT = "the print statement"
    EXEC = "the exec statement"
    BACKTICKS = "the backtick form of repr"
    NOT_EQUAL = "the <> operator"
    EXCEPT_COMMA = "except with a comma"
    EXCEPT_TARGET = "an except target that is not a name"
    EXCEPT_CLASSES = "except with two classes and no parentheses"
    EXCEPT_UNCLEAR = "except with a comma before a name or a second class"
    RAISE_COMMA = "raise with a comma"
    NUMBER = "this form of integer"
    STRING = "this form of string"
    TUPLE_PARAMETER = "a tuple parameter"
    BARE_OPERAND = "a comprehension over a bare tuple or lambda"
    MIXED_TABS = "indentation that mixes tabs and spaces"
    CONSTANT_AS_NAME = "True, False or None as a name"
    RESERVED_NAME = "async, await or nonlocal as a name"
    GENERATOR_COMMA = "a comma after a bare generator argument"


# Python 2 and Python 3.14 both accept these, with other meanings. Their changes are guesses.
UNDECIDED = frozenset({Old.EXCEPT_CLASSES, Old.EXCEPT_UNCLEAR})
# Python 3.6 still accepted the others.
NO_SIGN_OF_PYTHON2 = UNDECIDED | {Old.RESERVED_NAME, Old.GENERATOR_COMMA}

# The changes of these kinds only let the host parse the text. The rest are true translations.
STAND_INS = frozenset(
    {Old.PRINT, Old.EXCEPT_TARGET, Old.TUPLE_PARAMETER, Old.CONSTANT_AS_NAME, Old.RESERVED_NAME}
)


class OldSyntax(NamedTuple):
    """One use of old syntax, at `text[start:end]`, and the changes that make it Python 3."""

    kind: Old
    start: int
    end: int
    changes: tuple[Change, ...]


def replaced(kind: Old, start: int, end: int, text: str) -> OldSyntax:
    return OldSyntax(kind, start, end, (Change(start, end, text),))


def insertion(offset: int, text: str) -> Change:
    return Change(offset, offset, text)
