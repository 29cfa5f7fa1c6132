"""Which Python each module was written for. Decided once, from the original text."""

from collections.abc import Mapping

from tfcodemod.analysis.dialect_signs import SHEBANG, Reach
from tfcodemod.analysis.facts import Dialect
from tfcodemod.analysis.import_graph import ImportGraph
from tfcodemod.analysis.modules import ModuleIndex
from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.terms import UNBOUND

_BRIDGES = {"builtins", "future", "past", "six"}
_PYTHON2, _PROBABLY, _PYTHON3 = Dialect.PYTHON2, Dialect.PROBABLY_PYTHON2, Dialect.PYTHON3


def dialects_of(
    outlines: Mapping[str, Outline], modules: ModuleIndex, graph: ImportGraph
) -> dict[str, Dialect]:
    """A module that shows no dialect has that of the programs that it is part of.

    One that is written for both keeps its own, and so does one that Python 3 code imports.
    """
    has_pandas = any("pandas" in outline.imports for outline in outlines.values())
    reach = {path: _reach(path, outlines[path], modules, has_pandas) for path in outlines}
    own = {path: _own_dialect(outlines[path], reach[path]) for path in outlines}
    # A function that fails on Python 3 proves nothing about the programs that only import it.
    telling = {
        path: _PROBABLY
        if own[path] is _PYTHON2 and reach[path] < Reach.ON_IMPORT and path not in graph.entries
        else own[path]
        for path in own
    }
    in_program = graph.gathered({path: frozenset({telling[path].value}) for path in own})
    usual = _usual_dialect(list(own.values()))
    of_entries = dict.fromkeys(own, frozenset[str]())
    for path in graph.entries:
        dialect = _of_program(in_program[path], usual)
        # A part of a package that nothing imports is no program that runs on both.
        is_unused = modules.packages_around(path) and not outlines[path].is_script
        if dialect != Dialect.EITHER.value or not is_unused:
            of_entries[path] = frozenset({dialect})
    return {
        path: _of_module(own[path], programs, _bridges(outlines[path]))
        for path, programs in graph.handed_down(of_entries).items()
    }


def _reach(path: str, outline: Outline, modules: ModuleIndex, has_pandas: bool) -> int:
    """How surely the module fails on Python 3."""
    if outline.has_python2_syntax:
        return Reach.ON_IMPORT
    if any(star.partition(".")[0] in _BRIDGES for star in outline.stars):
        return 0
    reaches = [0]
    for name, reach in outline.python2_signs.items():
        if name.startswith((".", SHEBANG)):
            reaches += [] if has_pandas and name == ".iteritems" else [reach]
        elif modules.library_name(path, name) == name.replace(UNBOUND, "builtins."):
            reaches.append(reach)
    return max(reaches)


def _own_dialect(outline: Outline, reach: int) -> Dialect:
    if outline.has_python3_syntax:
        return _PROBABLY if outline.has_python2_syntax else _PYTHON3
    if reach == Reach.ON_IMPORT or (reach == Reach.IN_CALLED_FUNCTION and not _bridges(outline)):
        return _PYTHON2
    return _PROBABLY if reach else Dialect.EITHER


def _bridges(outline: Outline) -> bool:
    """Whether it was written with both Pythons in mind."""
    return any(name.partition(".")[0] in _BRIDGES for name in outline.imports)


def _usual_dialect(dialects: list[Dialect]) -> Dialect:
    """The guess for a program that shows none, in a project that is largely Python 2."""
    is_python2 = _PYTHON3 not in dialects and 3 * dialects.count(_PYTHON2) >= len(dialects)
    return _PROBABLY if is_python2 else Dialect.EITHER


def _of_program(dialects: frozenset[str], usual: Dialect) -> str:
    return next((each for each in (_PYTHON3, _PYTHON2) if each.value in dialects), usual).value


def _of_module(own: Dialect, programs: frozenset[str], is_bridged: bool) -> Dialect:
    if own in (_PYTHON2, _PYTHON3) or is_bridged or _PYTHON3.value in programs:
        return own
    if _PYTHON2.value in programs and (own is _PROBABLY or Dialect.EITHER.value not in programs):
        return _PYTHON2
    return own if programs <= {Dialect.EITHER.value} else _PROBABLY
