"""The last look at a changed file before it may be written."""

import ast
import symtable
import warnings
from itertools import pairwise

from tfcodemod.analysis.flow.terms import UNBOUND
from tfcodemod.analysis.project.modules import BUILTINS, PYTHON2_BUILTINS
from tfcodemod.engine.parsing import Parsed, parse_file
from tfcodemod.errors import FileError
from tfcodemod.source.read import read_source
from tfcodemod.source.text import Source

_ALWAYS_BOUND = BUILTINS - PYTHON2_BUILTINS | {"__file__"}
_MOST_STEPS = 100_000


def is_plainly_sound(path: str, data: bytes) -> bool:
    """Whether a module compiles and binds every global that it uses: a third of the work."""
    try:
        source = read_source(path, data)
        if source.is_notebook or _compile_error(source):
            return False
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = symtable.symtable(source.text, "", "exec")
    except (FileError, SyntaxError, ValueError, RecursionError):
        return False
    tables = module.get_children()
    definitions, known = {table.get_name() for table in tables}, set(module.get_identifiers())
    used = set(known)
    for table in tables:
        tables += table.get_children()
        if isinstance(table, symtable.Function):
            used.update(table.get_globals())
        else:
            used.update(symbol.get_name() for symbol in table.get_symbols() if symbol.is_global())
    used -= definitions | _ALWAYS_BOUND
    # Each look-up reads all of the module's definitions.
    is_quick = len(used) * len(definitions) < _MOST_STEPS
    return is_quick and used <= known and all(_is_bound(module.lookup(name)) for name in used)


def _is_bound(symbol: symtable.Symbol) -> bool:
    return symbol.is_assigned() or symbol.is_imported()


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
    if lost := _unbound(after) - _unbound(before) - _ALWAYS_BOUND:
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
    unbound = {name[1:] for name in names if name.startswith(UNBOUND) and "." not in name}
    return {name for name in unbound if name.strip("_")}  # A magic is masked by underscores.
