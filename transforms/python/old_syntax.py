import ast
from collections.abc import Iterator

from tfcodemod.analysis.dialect_signs import PYTHON2_SHEBANG
from tfcodemod.rule.finding import Finding
from tfcodemod.rule.fix import Part
from tfcodemod.rule.module import Module
from tfcodemod.rule.rule import rule
from tfcodemod.syntax.old import STAND_INS, Old, OldSyntax

from ._age import is_old
from ._late_globals import late_globals
from ._tuple_parameters import unpacked_parameters

_ADVICE = {
    Old.EXCEPT_TARGET: "Catch the exception under one name, and unpack its `args` in the handler",
    Old.CONSTANT_AS_NAME: "Choose another name",
}


@rule("python2-syntax", nodes={ast.Module})
def translate_old_syntax(_: ast.Module, module: Module) -> Iterator[Finding]:
    """Syntax that Python 3 refuses becomes its equal.

    That is `exec`, backticks, `<>`, `except E, e`, `raise E, message`, `0755`, `10L`, `ur""`,
    tuple parameters, `global` after a use of its name, and indentation that mixes tabs and spaces,
    where a tab stop comes every eight columns. A `#!` line that asks for Python 2 follows.
    """
    for old in module.tree.old_syntax:
        message = f"today's Python refuses {old.kind.value}"
        if old.kind in _ADVICE:
            yield module.manual((old.start, old.end), f"{message}. {_ADVICE[old.kind]}")
        elif old.kind not in STAND_INS:
            yield module.safe((old.start, old.end), message, _translated(old, module))
    yield from unpacked_parameters(module)
    yield from late_globals(module)
    for statement, scope in module.flow.imports:
        if scope.parent and statement.names[0].name == "*":
            message = "`import *` is now allowed only at module level. Name what you need"
            yield module.manual(statement, message)
    if is_old(module) and (shebang := PYTHON2_SHEBANG.match(module.text)):
        fix = module.replace(shebang.span(1), "python3")
        yield module.safe(shebang.span(1), "the migrated script needs Python 3", fix)


def _translated(old: OldSyntax, module: Module) -> Iterator[Part]:
    for start, end, text in old.changes:
        if start == end == old.end:
            yield module.wrap((old.start, end), "", text)
        else:
            yield module.replace((start, end), text)
