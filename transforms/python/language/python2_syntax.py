import ast
from collections.abc import Iterator

from tfcodemod.analysis.flow.python2_names import PYTHON2_SHEBANG
from tfcodemod.api import Finding, Module, Part, rule
from tfcodemod.syntax.python2.kinds import STAND_INS, UNDECIDED, Old, OldSyntax

from .._age import is_old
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

    Python 3.14 reads `except A, b` as two classes. Where neither the rest of the file nor the use
    of `b` tells which is meant, the fix is unsafe.
    """
    for old in module.tree.old_syntax:
        message = f"today's Python refuses {old.kind.value}"
        if old.kind in _ADVICE:
            yield module.manual((old.start, old.end), f"{message}. {_ADVICE[old.kind]}")
        elif old.kind in UNDECIDED:
            yield from _of_undecided_handler(old, module)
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


def _of_undecided_handler(old: OldSyntax, module: Module) -> Iterator[Finding]:
    if old.kind is Old.EXCEPT_UNCLEAR or is_old(module):
        guess = "two classes are" if old.changes[0].text == "(" else "a name for the exception is"
        message = (
            "Python 2 assigns the exception to what follows the comma, Python 3.14 catches that "
            f"too, and the releases between refuse it; guessing that {guess} meant"
        )
        yield module.unsafe((old.start, old.end), message, _translated(old, module))


def _translated(old: OldSyntax, module: Module) -> Iterator[Part]:
    for start, end, text in old.changes:
        if start == end == old.end:
            yield module.wrap((old.start, end), "", text)
        else:
            yield module.replace((start, end), text)
