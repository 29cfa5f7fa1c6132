"""Edits to the arguments of a call."""

import ast
from collections.abc import Sequence

from tfcodemod.rule.fix import Fix
from tfcodemod.rule.module import Module
from tfcodemod.rule.views import Call

from ._tables import changes


def as_keywords(call: Call, start: int, names: Sequence[str], module: Module) -> Fix | None:
    """Names the positional arguments from `start` on, if they all can be.

    Unlike a swap, this keeps the order in which they are built, and so the names of their ops.
    """
    arguments = call.node.args[start:]
    taken = names[: len(arguments)]
    is_starred = any(isinstance(argument, ast.Starred) for argument in call.node.args)
    if is_starred or not 0 < len(arguments) <= len(names) or keywords_today(call) & set(taken):
        return None
    return Fix.of(
        module.insert(module.tree.outer_span(argument)[0], f"{name}=")
        for argument, name in zip(arguments, taken, strict=True)
    )


def keywords_today(call: Call) -> set[str]:
    """The call's keywords, once those that were renamed have their new names."""
    renamed = changes("keywords").get(call.name, {})
    return {renamed.get(keyword.arg) or keyword.arg or "**" for keyword in call.node.keywords}
