"""Plants faults in right migrations and ports, and has `verify` judge each one.

`python -m benchmarks.faults TF1_PYTHON` prints the misses and a Markdown table.
"""

import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks.faults.mutations import KINDS, Fault, faults_in
from benchmarks.faults.results import have_changed, results_of
from tests.verify.warm import warm
from tfcodemod.verify.comparison.tolerance import Tolerance
from tfcodemod.verify.judge import judge
from tfcodemod.verify.record import Record
from tfcodemod.verify.result import Result, Verdict
from tfcodemod.verify.running.runner import Job, Side
from tfcodemod.verify.running.runs import Live

_HERE = Path(__file__).parent
_MIGRATE = [Path(sysconfig.get_path("scripts"), "tfcodemod"), "migrate", "--from=tf1", "."]
_TRIES_OF_A_KIND = 3


class _Untraced(Live):
    """Tracing finds the line to blame, and has no part in the verdict."""

    def traced(self, step: int | None) -> Record:
        return Record()


class Subject:
    """An old program, and a folder whose `main.py` is a right new one. Old runs are made once."""

    def __init__(self, old: Path, project: Path, pythons: tuple[Path, Path]) -> None:
        self._project, self._new_python = project, pythons[1]
        self._job = Job(project, ["python", "main.py"], timeout=300)
        self._old = self._side(old.read_text(), pythons[0])
        self.program = (project / "main.py").read_text()

    def judged(self, program: str) -> Result:
        return judge(self._job, self._old, self._side(program, self._new_python), Tolerance())

    def faults(self, count: int, planted: Counter[str], chance: random.Random) -> Iterator[Fault]:
        """Those that run to their end with other results, each of the rarest kind so far."""
        right = results_of(self._project, self.program)
        if right is None or have_changed(right, results_of(self._project, self.program) or []):
            raise click.ClickException(f"{self._project.name} fails, or does not repeat itself.")
        by_kind = defaultdict(list)
        for fault in sorted(set(faults_in(self.program))):
            by_kind[fault.kind].append(fault)
        for kind in sorted(by_kind, key=lambda kind: (planted[kind], kind)):
            for fault in chance.sample(by_kind[kind], min(_TRIES_OF_A_KIND, len(by_kind[kind]))):
                results = results_of(self._project, fault.program) if count else None
                if results is not None and have_changed(right, results):
                    count -= 1
                    yield fault
                    break

    def _side(self, program: str, python: Path) -> Live:
        side = Side({"main.py": program.encode()}, python)
        return _Untraced("", self._job, lambda: side, lambda message: None)


def _subjects(
    names: tuple[str, ...], scratch: Path, pythons: tuple[Path, Path]
) -> Iterator[tuple[str, Subject]]:
    for old in sorted(_HERE.glob("programs/*.py")):
        for form, source in (("migration", old), ("port", _HERE / "ports" / old.name)):
            if source.exists() and old.stem in (names or [old.stem]):
                project = scratch / f"{form} of {old.stem}"
                project.mkdir()
                shutil.copy(source, project / "main.py")
                if form == "migration":
                    subprocess.run(_MIGRATE, cwd=project, stdout=subprocess.DEVNULL, check=False)
                yield project.name, Subject(old, project, pythons)


def measure(subjects: Iterator[tuple[str, Subject]], each: int, seed: int) -> None:
    planted, found, agreed = Counter[str](), Counter[str](), Counter[bool]()
    for name, subject in subjects:
        result = subject.judged(subject.program)
        agreed[result.verdict is Verdict.AGREE] += 1
        click.echo(f"{name}: {result.verdict.value}. {result.reason}", err=True)
        if result.verdict is not Verdict.AGREE:
            click.echo(f"False alarm on the {name}: {result.difference or result.reason}")
            continue
        for fault in subject.faults(each, planted, random.Random(f"{seed} {name}")):
            result = subject.judged(fault.program)
            planted[fault.kind] += 1
            found[fault.kind] += result.verdict is Verdict.DIFFER
            if result.verdict is not Verdict.DIFFER:
                edit = f"line {fault.line} of the {name}, `{fault.right}` to `{fault.wrong}`"
                click.echo(f"Missed {edit}: {result.verdict.value}. {result.reason}")
    click.echo(f"{agreed[True]} of {agreed.total()} agree without a fault.\n")
    click.echo("| Fault | Planted | Differ |\n|---|--:|--:|")
    for kind in KINDS:
        click.echo(f"| {kind} | {planted[kind]} | {found[kind]} |")
    click.echo(f"| All | {planted.total()} | {found.total()} |")


@click.command()
@click.argument("tf1_python", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("programs", nargs=-1)
@click.option("--each", default=5, show_default=True, help="At most this many faults in each.")
@click.option("--seed", default=0, show_default=True)
def main(tf1_python: Path, programs: tuple[str, ...], each: int, seed: int) -> None:
    """Plant faults in PROGRAMS, or in all. Needs Linux and the `test` extra.

    TF1_PYTHON has TensorFlow 1.15, Keras 2.2.4 and Pillow.
    """
    with (
        tempfile.TemporaryDirectory() as scratch,
        warm(tf1_python.absolute()) as old,
        warm(Path(sys.executable)) as new,
    ):
        measure(_subjects(programs, Path(scratch), (old, new)), each, seed)


if __name__ == "__main__":
    main()
