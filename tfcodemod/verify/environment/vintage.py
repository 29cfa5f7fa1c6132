"""What the program that a command runs was written for, and which libraries it imports."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from tfcodemod.analysis.project.facts import Dialect, Era
from tfcodemod.analysis.project.summaries import ProjectFacts
from tfcodemod.verify.running.runner import Job


class Vintage(NamedTuple):
    """`major` is TensorFlow's, or None for today's. `names` are the dotted ones of libraries."""

    major: int | None
    python2: bool = False
    names: frozenset[str] = frozenset()

    def uses(self, library: str) -> bool:
        return any(f"{name}.".startswith(f"{library}.") for name in self.names)


def vintage_of(job: Job, project: ProjectFacts) -> Vintage:
    """Where the command names no module with an era, as with a launcher, the project answers."""
    entries = [path for path in _named(job) if path in project.facts]
    if all(project.facts[path].era is Era.UNKNOWN for path in entries):
        entries = list(project.facts)
    eras = {project.facts[path].era for path in entries}
    modules = _imported(entries, project)
    dialects = {project.facts[path].dialect for path in modules}
    names = {
        name
        for path in modules
        for dotted in project.outlines[path].names
        if (name := project.modules.library_name(path, dotted))
    }
    return Vintage(
        major=1 if any(era.is_tf1 for era in eras) else 2 if Era.TF2_KERAS2 in eras else None,
        python2=Dialect.PYTHON3 not in dialects
        and bool(dialects & {Dialect.PYTHON2, Dialect.PROBABLY_PYTHON2}),
        names=frozenset(names),
    )


def _named(job: Job) -> Iterator[str]:
    for before, word in zip(["", *job.command], job.command, strict=False):
        module = word.replace(".", "/")
        for name in [f"{module}.py", f"{module}/__main__.py"] if before == "-m" else [word]:
            yield posixpath.relpath(job.root / job.folder / name, job.root)


def _imported(entries: list[str], project: ProjectFacts) -> set[str]:
    found, pending = set(), list(entries)
    while pending:
        if (path := pending.pop()) not in found:
            found.add(path)
            pending += project.facts[path].imports
    return found
