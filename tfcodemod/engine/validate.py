"""The last look at a changed file before it may be written."""

import ast
import warnings
from itertools import pairwise

from tfcodemod.analysis.modules import BUILTINS, PYTHON2_BUILTINS
from tfcodemod.analysis.terms import UNBOUND
from tfcodemod.engine.parsing import Parsed, parse_file
from tfcodemod.errors import FileError
from tfcodemod.source.text import Source


def validate(before: Parsed, new: bytes) -> None:
    """Raises FileError unless the new text is as sound as the old."""
    try:
        after = parse_file(before.source.path, new)
    except FileError as error:
        raise FileError(f"the result {error.cause}", error.line) from None
    if len(after.problems) > len(before.problems):
        raise FileError("a cell of the result cannot be parsed", after.problems[-1].line)
    if (refusal := _compile_error(after.source)) and not _compile_error(before.source):
        raise FileError(f"the result does not compile: {refusal.msg}", refusal.lineno or 1)
    if lost := _unbound(after) - _unbound(before) - (BUILTINS - PYTHON2_BUILTINS):
        if not any(alias.name == "*" for s, _ in after.flow.imports for alias in s.names):
            raise FileError(f"the result leaves `{min(lost)}` undefined")


def _compile_error(source: Source) -> SyntaxError | None:
    starts = [*(source.cell_starts or [0]), len(source.text)]
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if source.is_notebook else 0
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for start, end in pairwise(starts):
                compile(source.text[start:end], "", "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError):
        return SyntaxError("nested too deeply")
    return None


def _unbound(parsed: Parsed) -> set[str]:
    names = (term[1] for term in parsed.flow.terms if term[0] == "name")
    return {name[1:] for name in names if name.startswith(UNBOUND) and "." not in name}
