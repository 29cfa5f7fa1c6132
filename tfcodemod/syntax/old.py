"""Syntax that an earlier Python accepted and today's does not."""

import ast
import enum
from typing import NamedTuple


class Old(enum.Enum):
    """A kind of old syntax. Each comment says what the record's span and node are."""

    PRINT = "print statement"  # the statement; its Call
    PRINT_TUPLE = "print of a tuple"  # the statement `print(a, b)`; its Call, of two arguments
    EXEC = "exec statement"  # the statement; its Call
    BACKTICKS = "backticks"  # both of them; the Call of repr
    NOT_EQUAL = "<>"  # the operator
    EXCEPT_COMMA = "except with a comma"  # the comma; the target
    EXCEPT_TARGET = "except target that is no name"  # the target; the ExceptHandler
    RAISE_COMMA = "raise with a comma"  # the operands; the Call of the class
    RAISE_TRACEBACK = "raise with a traceback"  # the operands; the Call of with_traceback
    OCTAL = "octal without 0o"  # the number
    LONG = "long suffix"  # the L
    STRING = "string literal"  # one literal: `ur""`, or an escape that is now an error
    BYTES = "bytes that are not ASCII"  # one literal
    TUPLE_PARAMETER = "tuple parameter"  # the parameter; the function or lambda
    BARE_TUPLE = "bare tuple after in"  # `1, 2` of `[x for x in 1, 2]`; the Tuple
    MIXED_TABS = "tabs mixed with spaces"  # the first indentation that is ambiguous
    CONSTANT_TARGET = "assignment to True or False"  # the name
    RESERVED_NAME = "name that is now a keyword"  # `async`, `await` or `nonlocal`
    BARE_GENERATOR = "generator argument without parentheses"  # that of `f(x for x in y,)`


# Python 3.6 still accepted these, so they are no sign of Python 2.
OUTLIVED_PYTHON2 = frozenset({Old.RESERVED_NAME, Old.BARE_GENERATOR})


class OldSyntax(NamedTuple):
    """One use of old syntax, at `text[start:end]`."""

    kind: Old
    start: int
    end: int
    node: ast.AST | None = None
