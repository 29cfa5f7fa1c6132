"""Links the summaries of all modules into their facts: the proven ones, and the supposed ones."""

from collections.abc import Iterator
from typing import NamedTuple

from tfcodemod.analysis.flow.blocks import MADE_BY
from tfcodemod.analysis.project.facts import OUTWEIGHED, Dialect, Doubt, Era, ModuleFacts, Version
from tfcodemod.analysis.project.import_graph import ImportGraph
from tfcodemod.analysis.project.programs import Programs
from tfcodemod.analysis.project.reach import Failure, Reach, Reached
from tfcodemod.analysis.project.sign import Sign
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.analysis.project.usage import Usage
from tfcodemod.knowledge.eras.dating import Dating, Records, datings_of
from tfcodemod.knowledge.eras.dialect_signs import python2_failures, python2_names
from tfcodemod.knowledge.eras.dialects import Dialects
from tfcodemod.knowledge.eras.library_ages import Age, library_ages
from tfcodemod.knowledge.eras.module_eras import Judge, Judgement, Verdict
from tfcodemod.knowledge.eras.releases import LIBRARIES, NO_LIMIT, PYTHON_3, Claim, Claims
from tfcodemod.knowledge.eras.stated import Stated
from tfcodemod.knowledge.tensorflow.signs import failures_in, signs_of


class Readings(NamedTuple):
    """The facts of each module. A fix is safe only where it follows from the proven ones."""

    proven: dict[str, ModuleFacts]
    supposed: dict[str, ModuleFacts]

    def in_doubt(self) -> dict[str, ModuleFacts]:
        """The proven facts of the modules for which, or for whose imports, the two differ."""
        differing = (path for path, facts in self.proven.items() if facts != self.supposed[path])
        return {path: self.proven[path] for path in Programs(self.proven).importing(*differing)}


def link(project: ProjectFacts, records: Records, stated: Stated) -> Readings:
    return _Linker(project, records, stated).readings()


class _Linker:
    def __init__(self, project: ProjectFacts, records: Records, stated: Stated) -> None:
        outlines = project.outlines
        stated = stated.but_for({path for path in outlines if outlines[path].is_converted})
        self._project = project
        self._graph = graph = ImportGraph(outlines, project.modules)
        self._found = {path: signs_of(project.usage(path), outlines[path]) for path in outlines}
        self._old_names = python2_names(outlines, project.modules)
        datings = datings_of(outlines, graph, records, self._reached())
        self._dialects = Dialects(outlines, self._old_names, graph, datings, stated)
        datings = {path: self._with_dialect(path, dating) for path, dating in datings.items()}
        judge = Judge(self._found, graph, stated)
        self._proven, self._supposed = judge.proven(datings), judge.supposed(datings)
        self._ages = library_ages(graph, datings, self._proven, self._supposed, stated)
        self._latest = {
            package: graph.handed_down(
                {path: _latest(datings.get(path), package) for path in outlines}, join=min
            )
            for package in ("keras", "tensorflow")
        }
        self._doubts = graph.handed_down({path: self._era_doubt(path) for path in outlines}, max)

    def _reached(self) -> dict[str, Reached]:
        """Of the programs that have anything old in them, or import what another's does."""
        project, graph = self._project, self._graph
        is_telling = {
            path: bool(signs & Sign.TENSORFLOW or signs & Sign.TF1_NAME or self._old_names[path])
            or project.outlines[path].has_python2_syntax
            for path, (signs, _) in self._found.items()
        }
        anywhere = graph.gathered(is_telling)

        methods = {name for outline in project.outlines.values() for name in outline.members}
        supplied = {
            name if name.startswith(MADE_BY) else project.modules.library_name(path, name) or name
            for path, outline in project.outlines.items()
            for name in outline.supplied
        }

        def failures(path: str, usage: Usage) -> Iterator[Failure]:
            if is_telling[path]:
                yield from failures_in(usage, self._found[path][0], methods)
                yield from python2_failures(
                    path, usage, self._old_names[path], methods, project.modules
                )

        def judge(path: str, usage: Usage) -> list[Failure]:
            found = list(failures(path, usage))
            is_sound = all(sign is Sign.TENSORFLOW for sign, _ in found)
            return found if is_sound else list(failures(path, usage.without(supplied)))

        reach = Reach(project.modules, project.blocks, judge)
        return reach.of_programs(path for path in sorted(graph.entries) if anywhere[path])

    def _with_dialect(self, path: str, dating: Dating) -> Dating:
        dialect, why = self._dialects.programs[path]
        if dialect is Dialect.PYTHON2:
            return dating._replace(proofs=dating.proofs.plus([Claim.before(PYTHON_3, why)]))
        if dialect is Dialect.PYTHON3:
            proofs = (
                claim
                for claim in dating.proofs
                if claim.package != "python" or claim.last >= PYTHON_3.version
            )
            return dating._replace(proofs=Claims(proofs))
        return dating

    def _era_doubt(self, path: str) -> tuple[Doubt, ...]:
        proven, supposed = self._proven.programs.get(path), self._supposed.programs.get(path)
        if not (proven and supposed) or supposed.era in (proven.era, Era.UNKNOWN):
            return ()
        otherwise = Era.CURRENT if proven.era is Era.UNKNOWN else proven.era
        hints = proven.hints_of_tf1 if supposed.era.is_tf1 else proven.hints_of_keras_2
        return (Doubt(path, hints, supposed.era.value, otherwise.value) if hints else OUTWEIGHED,)

    def readings(self) -> Readings:
        readings = Readings({}, {})
        for path in self._project.outlines:
            dialect, why = self._dialects.of_module(path)
            age = self._ages[path]
            proven = self._facts(path, self._proven, dialect, age.proven)
            supposed = self._facts(path, self._supposed, dialect, age.supposed)
            doubts = tuple(self._doubts_about(path, proven, supposed, age))
            if dialect is Dialect.PROBABLY_PYTHON2:
                supposed = supposed._replace(
                    dialect=Dialect.PYTHON2, old_libraries=frozenset(LIBRARIES)
                )
                doubts = (
                    *(it for it in doubts if it != OUTWEIGHED),
                    Doubt(path, why, Dialect.PYTHON2.value, Dialect.PYTHON3.value),
                )
            readings.proven[path] = proven
            readings.supposed[path] = supposed._replace(doubts=doubts)
        return readings

    def _doubts_about(
        self, path: str, proven: ModuleFacts, supposed: ModuleFacts, age: Age
    ) -> Iterator[Doubt]:
        if (proven.era, proven.program_eras) != (supposed.era, supposed.program_eras):
            shared = "programs of several eras import it, and its calls mean something else in each"
            yield from self._doubts[path] or [Doubt(path, shared, supposed.era.value, "current")]
        elif age.proven != age.supposed:
            era = supposed.era if supposed.era.is_tf1 else Era.TF2_KERAS2
            hints = f"it may have been written for older libraries: {age.hint}"
            yield Doubt(path, hints, era.value, Era.CURRENT.value)

    def _facts(
        self, path: str, judged: Judgement, dialect: Dialect, old_libraries: frozenset[str]
    ) -> ModuleFacts:
        verdict = judged.modules[path]
        keras, tensorflow = (latest[path] for latest in self._latest.values())
        return ModuleFacts(
            era=verdict.era,
            evidence=self._evidence(path, verdict),
            on_v1=verdict.on_v1,
            dialect=dialect,
            signs=self._found[path][0],
            program_signs=verdict.program_signs,
            program_eras=verdict.program_eras,
            is_entry=path in self._graph.entries,
            imports=self._graph.imports[path],
            old_libraries=frozenset(LIBRARIES) if dialect is Dialect.PYTHON2 else old_libraries,
            latest_keras=None if keras == NO_LIMIT else keras,
            latest_tensorflow=None if tensorflow == NO_LIMIT else tensorflow,
        )

    def _evidence(self, path: str, verdict: Verdict) -> str:
        if verdict.era is Era.UNKNOWN:
            return "programs of several eras import it" if verdict.program_eras else "nothing tells"
        if ruling := self._proven.programs.get(path):
            return ruling.why or (
                "only hints say so" if verdict.era is not ruling.era else "nothing proves it old"
            )
        name = self._found[path][1]
        return f"it uses `{name}`" if name else "the programs that import it say so"


def _latest(dating: Dating | None, package: str) -> Version:
    return (dating and dating.known.latest(package)) or NO_LIMIT
