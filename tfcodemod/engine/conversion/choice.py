"""The programs that a conversion is to try, and those that have to wait or stay."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from tfcodemod.analysis.project.sign import Sign
from tfcodemod.engine.apply import Outcome
from tfcodemod.engine.conversion.attempt import Programs
from tfcodemod.engine.dispatch import stop_at
from tfcodemod.engine.reading import Reading
from tfcodemod.errors import UserError
from tfcodemod.rule.document import Document
from tfcodemod.rule.finding import Finding, Grade
from tfcodemod.rule.target import CONVERSION, Conversion
from tfcodemod.source.root import project_path


class Choice(NamedTuple):
    ready: Programs
    waiting: dict[str, Finding]  # each with why
    staying: Programs  # all that matter and are not ready


def named_programs(reading: Reading) -> list[str]:
    names = {file: project_path(reading.root, file) for file in reading.settings.program}
    for file, name in names.items():
        if name not in reading.project.outlines:
            raise UserError(f"--program {file} is not one of the project's Python files.")
    return sorted(set(filter(None, names.values())))


def choose(reading: Reading, conversion: Conversion, outcome: Outcome) -> Choice:
    """Only proof counts: code that merely looks old may be today's."""
    facts, programs = reading.readings.proven, reading.project.programs
    entries = named_programs(reading) or programs.entries
    every = {name: [name, *programs.imported_by(name)] for name in entries}
    obstacles = dict(_obstacles(reading, outcome))
    ready, waiting = {}, {}
    for name, modules in every.items():
        signs = reduce(or_, (facts[path].signs for path in modules))
        is_due = name in reading.targets and not facts[name].signs & Sign.CONVERTED
        if is_due and conversion.takes(facts[name].era, signs):
            if why := next((obstacles[path] for path in modules if path in obstacles), ""):
                waiting[name] = stop_at(Document(reading.source(name)), CONVERSION, why)
            else:
                ready[name] = modules
    return Choice(ready, waiting, {name: it for name, it in every.items() if name not in ready})


def _obstacles(reading: Reading, outcome: Outcome) -> Iterator[tuple[str, str]]:
    for path in reading.project.outlines.keys() - reading.targets:
        yield path, f"it imports `{path}`, which is outside the paths of this run"
    for problem in outcome.problems:
        yield problem.path, f"`{problem.path}` could not be done"
    for finding in reversed((*outcome.left, *outcome.passed_over)):
        # A guess about Python's own meaning has no bearing on the model.
        is_apart = reading.catalogue.rules[finding.rule].group == "python" and not finding.doubts
        if finding.fix and not (is_apart and finding.grade is Grade.UNSAFE):
            yield finding.path, f"a fix of `{finding.rule}` is still open in `{finding.path}`"
