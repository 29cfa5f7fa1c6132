"""Which Python each module was written for: what is proven, and what hints suggest."""

from collections.abc import Mapping
from typing import NamedTuple

from tfcodemod.analysis.project.facts import Dialect, Era
from tfcodemod.analysis.project.import_graph import ImportGraph
from tfcodemod.analysis.project.outline import Outline
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.knowledge.eras.dating import Dating
from tfcodemod.knowledge.eras.dialect_signs import is_bridged
from tfcodemod.knowledge.eras.releases import PYTHON_3
from tfcodemod.knowledge.eras.stated import Stated

_PYTHON2, _PROBABLY, _PYTHON3 = Dialect.PYTHON2, Dialect.PROBABLY_PYTHON2, Dialect.PYTHON3


class Ruling(NamedTuple):
    dialect: Dialect  # PROBABLY_PYTHON2 where there are only hints
    why: str = ""


class Dialects:
    """A module that shows no dialect has that of the programs that it is part of."""

    def __init__(
        self,
        outlines: Mapping[str, Outline],
        old_names: Mapping[str, list[str]],
        graph: ImportGraph,
        datings: Mapping[str, Dating],
        stated: Stated,
    ) -> None:
        self._outlines, self._datings, self._stated = outlines, datings, stated
        hints = {path: _hint(path, outlines[path], old_names[path]) for path in outlines}
        self._hints = graph.gathered(hints, join=max)
        new = {path: path * outline.has_python3_syntax for path, outline in outlines.items()}
        self._new = graph.gathered(new, join=max)
        self._is_for_both = graph.gathered({path: is_bridged(it) for path, it in outlines.items()})
        self._libraries = {path: old_names[path] for path in graph.entries - graph.scripts}
        self.programs = {path: self._of_program(path) for path in graph.entries}
        if self._is_largely_python2():
            nearby = Ruling(_PROBABLY, "much of the project is Python 2")
            for path, ruling in self.programs.items():
                is_open = ruling.dialect is Dialect.EITHER and not is_bridged(outlines[path])
                self.programs[path] = nearby if is_open else ruling
        labels = dict.fromkeys(outlines, frozenset[Dialect]())
        for path, (dialect, _) in self.programs.items():
            # A part of a package that nothing imports is no program that runs on both.
            is_as_old = dialect is not _PYTHON3 and datings[path].predates_tensorflow_2
            may_work = dialect is not _PYTHON2 and path in graph.scripts and not is_as_old
            labels[path] = frozenset(
                {dialect} - {Dialect.EITHER} | ({Dialect.EITHER} if may_work else set())
            )
        self._in_programs = graph.handed_down(labels)
        self._hinted = graph.handed_down(
            {p: self._words(p) if p in self.programs else "" for p in outlines}, join=max
        )

    def of_module(self, path: str) -> Ruling:
        outline, programs = self._outlines[path], self._in_programs[path]
        if dialect := self._stated.dialect(path):
            return Ruling(dialect)
        if outline.has_python2_syntax:
            dating = self._datings.get(path)
            against = dating.proofs.since(PYTHON_3) if dating else ""
            against = "it also has syntax of Python 3" if outline.has_python3_syntax else against
            why = f"the proofs disagree: it has syntax of Python 2, but {against}"
            return Ruling(_PROBABLY, why) if against else Ruling(_PYTHON2)
        if outline.has_python3_syntax:
            return Ruling(_PYTHON3)
        is_proven = path in self._datings and self._datings[path].reached.name(Sign.PYTHON2)
        if is_bridged(outline) and not is_proven:
            return Ruling(Dialect.EITHER)
        if _PYTHON2 in programs and programs <= {_PYTHON2, _PROBABLY}:
            return Ruling(_PYTHON2)
        if self._stated.era(path) is Era.CURRENT or not programs & {_PYTHON2, _PROBABLY}:
            return Ruling(Dialect.EITHER)
        shared = "a Python 2 program imports it, and one that may run on Python 3"
        return Ruling(_PROBABLY, shared if _PYTHON2 in programs else self._hinted[path])

    def _words(self, path: str) -> str:
        dialect, why = self.programs[path]
        return why if dialect is _PROBABLY else ""

    def _of_program(self, path: str) -> Ruling:
        if dialect := self._stated.dialect(path):
            return Ruling(dialect, f"--from {dialect.value} says so")
        dating, outline = self._datings[path], self._outlines[path]
        name = dating.reached.name(Sign.PYTHON2)
        proof = f"it must reach {name}" if name else dating.proofs.before(PYTHON_3)
        # In code that nobody has touched since Python 2 was in common use, no name is stale.
        possible = dating.reached.name(Sign.PYTHON2, is_sure=False) or self._unused_name(path)
        is_dated = dating.predates_tensorflow_2 and possible and not self._is_for_both[path]
        new = self._new[path] and f"{self._new[path]} has syntax of Python 3"
        against = new or dating.proofs.since(PYTHON_3)
        if proof and against:
            is_stale = not name  # A notebook's record of its kernel outlives its migration.
            why = f"the proofs disagree: {proof}, but {against}"
            return Ruling(_PYTHON3) if is_stale else Ruling(_PROBABLY, why)
        if proof:
            return Ruling(_PYTHON2, proof)
        if (
            against
            or outline.shebang == PYTHON_3.version[0]
            or self._stated.era(path) is Era.CURRENT
        ):
            return Ruling(_PYTHON3)
        if is_dated:
            return Ruling(_PYTHON2, f"it uses {possible}, and git shows no change since 2019")
        hint = self._hints[path] or dating.hints.before(PYTHON_3)
        return Ruling(_PROBABLY, hint) if hint else Ruling(Dialect.EITHER)

    def _unused_name(self, path: str) -> str:
        """Nothing in the project calls a library's functions, but its users do."""
        return next((f"`{name}`" for name in self._libraries.get(path, ())), "")

    def _is_largely_python2(self) -> bool:
        dialects = [ruling.dialect for ruling in self.programs.values()]
        return _PYTHON3 not in dialects and 3 * dialects.count(_PYTHON2) >= len(dialects)


def _hint(path: str, outline: Outline, old_names: list[str]) -> str:
    if is_bridged(outline):
        return ""
    if outline.has_python2_syntax:
        return f"it may import {path}, which is Python 2"
    if old_names:
        return f"{path} has `{old_names[0]}` on a path that may never run"
    return f"the `#!` line of {path} names Python 2" if outline.shebang == 2 else ""
