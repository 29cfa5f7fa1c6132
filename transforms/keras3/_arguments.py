"""Reads a call's arguments by the names that Keras 2 gave them."""

import ast

from tfcodemod.api import Call

from ._tables import signature


def given(call: Call, name: str) -> ast.expr | None:
    old = signature(call.name, "v2")
    positional = old.positional if old else ()
    return call.argument(positional.index(name) if name in positional else None, name)


def literal(node: ast.expr | None) -> object:
    """The value of a literal, None for no node, and else the node."""
    try:
        return ast.literal_eval(node) if node else None
    except (ValueError, TypeError):
        return node
