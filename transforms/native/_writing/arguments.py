"""Matches what a call passes with what the new function takes."""

import ast
from collections.abc import Callable, Collection, Sequence

from ...compat.copying._support_sources import signature_of
from .._reading.meanings import Meaning
from .._reading.values import has_hidden_arguments
from .output import Sheet

Stop = Callable[[ast.AST, str], None]
# Keywords that change nothing, with any value or with these.
_IDLE: dict[str, Collection[object] | None] = {
    "use_locking": None,
    "use_resource": None,
    "write_meta_graph": None,
    "save_relative_paths": None,
    "data_format": ("channels_last", "NHWC"),
    "trainable": (True,),
    "use_peepholes": (False,),
    "validate_shape": (True,),
    "fused": (None,),
}


def bound_arguments(
    call: ast.Call, names: Sequence[str], idle: Collection[str], stop: Stop
) -> dict[str, ast.expr]:
    """By the names of the parameters. Anything that is none of them, nor idle, stops."""
    found = dict(zip(names, call.args, strict=False))
    if has_hidden_arguments(call):
        stop(call, "`*` hides this call's arguments: write them out")
    elif len(call.args) > len(names):
        stop(
            call.args[len(names)],
            "this argument is not supported in its place: pass it by keyword, or leave it out",
        )
    for keyword in call.keywords:
        if keyword.arg in names and keyword.arg:
            found[keyword.arg] = keyword.value
        elif keyword.arg and keyword.arg not in idle and not is_idle(keyword):
            stop(keyword.value, f"`{keyword.arg}` is not supported here: leave it out")
    return found


def is_idle(keyword: ast.keyword) -> bool:
    allowed = _IDLE.get(keyword.arg or "", ())
    value = keyword.value.value if isinstance(keyword.value, ast.Constant) else ...
    return allowed is None or value in allowed or value is None


def check_helper(
    call: ast.Call, meaning: Meaning, sheet: Sheet, stop: Stop, handled: Collection[str] = ()
) -> None:
    """A helper has some of the old parameters, by the same names and in the same places."""
    if meaning.takes:
        most, known = meaning.takes.split().index("*"), set(meaning.takes.split())
    else:
        signature = signature_of(*meaning.helper.split("."))
        if signature.keywords is None or signature.most_positional is None:
            return
        most, known = signature.most_positional, set(signature.keywords)
    if len(call.args) > most:
        stop(
            call.args[most],
            "this argument is not supported in its place: pass it by keyword, or leave it out",
        )
    for keyword in call.keywords:
        if keyword.arg and keyword.arg not in known and keyword.arg not in handled:
            sheet.items(call).dropped.add(keyword)
            if not is_idle(keyword):
                stop(keyword.value, f"`{keyword.arg}` is not supported here: leave it out")
    if has_hidden_arguments(call):
        stop(call, "`*` hides this call's arguments: write them out")
