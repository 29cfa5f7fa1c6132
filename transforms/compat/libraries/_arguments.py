"""Adapts the arguments of a call to its replacement, and finds those that it does not take."""

import ast
from collections.abc import Iterator

from tfcodemod.api import Edit, Finding, Module

from ._uses import Use


def renamed_keywords(use: Use, module: Module) -> list[Edit]:
    call, rename = module.call_of(use.node), use.symbol.replacement.rename
    keywords = call.node.keywords if call else []
    return [module.rename_keyword(k, rename[k.arg]) for k in keywords if k.arg and k.arg in rename]


def unsupported_arguments(use: Use, module: Module) -> Iterator[Finding]:
    call = module.call_of(use.node)
    if call is None:
        return
    symbol, replacement = use.symbol, use.symbol.replacement
    most, known = replacement.signature
    for keyword in call.node.keywords:
        name = replacement.rename.get(keyword.arg or "", keyword.arg or "")
        if name in replacement.refuse or (name and known is not None and name not in known):
            advice = replacement.refuse.get(name, "Leave it out, or add it to the support module.")
            yield module.manual(
                keyword,
                f"the replacement of {symbol.code} does not support `{keyword.arg}`. {advice}",
                lingers=symbol.is_core,
            )
    positional = [each for each in call.node.args if not isinstance(each, ast.Starred)]
    if most is not None and len(positional) > most:
        yield module.manual(
            positional[most],
            f"the replacement of {symbol.code} takes at most {most} arguments by position. "
            "Pass the others by keyword.",
        )
