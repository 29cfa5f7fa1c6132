"""Keras 2 guessed from a value's name whether more of it is better."""

import ast

from tfcodemod.api import Call, Module

from ._arguments import Arguments
from ._program import program_of


def give_mode(callback: str, call: Call, given: Arguments, module: Module) -> str:
    """Adds the `mode` that was guessed. Says why, if it cannot."""
    monitor, node = given.literal("monitor", "val_loss"), given.get("monitor")
    if given.literal("mode", "auto") != "auto" or call.has_hidden_arguments:
        return ""
    if monitor in ("loss", "val_loss"):
        return ""
    by_ending = callback == "EarlyStopping" and not program_of(module).standalone
    endings = ("acc", "accuracy", "auc")
    given.drop("mode")
    if isinstance(monitor, str):
        is_max = monitor.endswith(endings) if by_ending else "acc" in monitor
        is_max = is_max or (callback == "ModelCheckpoint" and monitor.startswith("fmeasure"))
        given.add(f'mode="{"max" if is_max else "min"}"')
    elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        text = module.text_of(node)
        test = f'{text}.endswith(("acc", "accuracy", "auc"))' if by_ending else f'"acc" in {text}'
        given.add(f'mode="max" if {test} else "min"')
    else:
        return 'Keras 3 guesses `mode` in another way. Pass "min" or "max"'
    return ""
