"""What the rules for changed signatures share."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tfcodemod.analysis.names import canonical
from tfcodemod.api import Call, Fix, Module

from ._fates import fate_of
from ._tables import changes, is_private

_CELLS = "tensorflow.nn.rnn_cell"
_OTHER_HOMES_OF_CELLS = {
    "tensorflow.contrib.rnn",
    "tensorflow.models.rnn.rnn_cell",
    "tensorflow.python.ops.rnn_cell",
    "tensorflow.python.ops.rnn_cell_impl",
}


def under_any_name(names: Iterable[str]) -> set[str]:
    """What to subscribe to, so that `as_public` also gets the calls by a private name."""
    return {*names, "tensorflow.python", *_OTHER_HOMES_OF_CELLS}


def as_public(call: Call) -> Call:
    """The call as if it used the public name, which another rule is giving it."""
    assert call.reference
    home, _, member = call.name.rpartition(".")
    if home in _OTHER_HOMES_OF_CELLS:
        name = f"{_CELLS}.{member}"
    elif is_private(call.name) and (fate := fate_of(call.name, True)) and fate.name == call.name:
        name = canonical(fate.target)
    else:
        return call
    return replace(call, reference=replace(call.reference, name=name))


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
