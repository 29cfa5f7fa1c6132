"""Which Python each module was written for. Decided once, from the original text."""

from collections.abc import Mapping

from tfcodemod.analysis.facts import Dialect
from tfcodemod.analysis.import_graph import ImportGraph
from tfcodemod.analysis.outline import Outline
from tfcodemod.analysis.usage import Usage

_PYTHON2_NAMES = {
    *(f"builtins.{name}" for name in ("xrange", "raw_input", "unichr", "execfile", "basestring")),
    *("cPickle", "cStringIO", "StringIO", "urllib2", "Queue", "ConfigParser", "itertools.izip"),
}


def dialects_of(
    outlines: Mapping[str, Outline], usages: Mapping[str, Usage], graph: ImportGraph
) -> dict[str, Dialect]:
    own = {path: _own_dialect(outline, usages[path]) for path, outline in outlines.items()}
    in_program = graph.gathered({path: frozenset({own[path].value}) for path in own})
    of_entries = {
        path: frozenset({_of_program(in_program[path])} if path in graph.entries else ())
        for path in own
    }
    dialects = {}
    for path, programs in graph.handed_down(of_entries).items():
        dialects[path] = own[path]
        if own[path] in (Dialect.EITHER, Dialect.PROBABLY_PYTHON2):
            if programs == {Dialect.PYTHON2.value}:
                dialects[path] = Dialect.PYTHON2
            elif Dialect.PYTHON2.value in programs and Dialect.PYTHON3.value not in programs:
                dialects[path] = Dialect.PROBABLY_PYTHON2
    return dialects


def _own_dialect(outline: Outline, usage: Usage) -> Dialect:
    if outline.has_python2_syntax:
        return Dialect.PROBABLY_PYTHON2 if outline.has_python3_syntax else Dialect.PYTHON2
    if outline.has_python3_syntax:
        return Dialect.PYTHON3
    return Dialect.PROBABLY_PYTHON2 if usage.names & _PYTHON2_NAMES else Dialect.EITHER


def _of_program(dialects: frozenset[str]) -> str:
    for dialect in (Dialect.PYTHON3, Dialect.PYTHON2):
        if dialect.value in dialects:
            return dialect.value
    return Dialect.EITHER.value
