"""Measures tfcodemod beside tf_upgrade_v2: `python -m benchmarks`. Prints a Markdown table."""

import compileall
import importlib
import os
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from benchmarks.growing import SHAPES
from benchmarks.measuring import Cost, measure, median

_SCRIPTS = Path(sysconfig.get_path("scripts"))
_MIGRATE = [_SCRIPTS / "tfcodemod", "migrate"]
_CHECK = [_SCRIPTS / "tfcodemod", "check"]
_PEER = [_SCRIPTS / "tf_upgrade_v2", "--intree=.", "--inplace", "--reportfile=../report.txt"]
_CORPUS = "tensor2tensor==1.14.1"
_SMALL_FILE = "tensor2tensor/models/basic.py"
_FILES_EDITED = 21
_EDITS = {"a comment": "# Edited.\n", "a function": "\n\ndef edited(x):\n    return x + 1\n"}

Rows = Iterator[tuple[str, Cost]]


class Bench:
    def __init__(self, scratch: Path, corpus: Path, runs: int) -> None:
        self._corpus, self._runs = corpus, runs
        self._project, self._cache = scratch / "project", scratch / "cache"

    def corpus(self) -> Rows:
        yield from self._beside_the_peer("tensor2tensor", self._copy)

    def targets(self) -> Rows:
        yield from self._beside_the_peer("tensor2tensor", self._copy, ("keras3", "native"))

    def small(self) -> Rows:
        small = self._corpus / _SMALL_FILE
        yield from self._beside_the_peer("one small file", lambda to: shutil.copy(small, to))

    def large(self) -> Rows:
        yield from self._beside_the_peer(
            "ten copies", lambda to: [self._copy(to / f"copy{n}") for n in range(10)]
        )

    def cache(self) -> Rows:
        yield "first `check` of tensor2tensor", self._first(_CHECK, self._copy)
        modules = sorted(self._project.rglob("*.py"))
        for name, text in _EDITS.items():
            costs = []
            for file in random.Random(0).sample(modules, _FILES_EDITED):
                file.write_bytes(file.read_bytes() + text.encode())
                costs.append(measure(_CHECK, self._project, self._cache))
            yield f"`check` after adding {name} to one file", median(costs)
            yield "the same, for the slowest file", max(costs)

    def growth(self) -> Rows:
        for name, shape in SHAPES.items():
            for count in shape.counts:
                yield f"{count:,} {name}", self._first(_MIGRATE, partial(shape.write, count))

    def _beside_the_peer(
        self, name: str, fill: Callable[[Path], object], targets: Sequence[str] = ()
    ) -> Rows:
        """In turns, so that a machine whose speed drifts is fair to both."""
        ours = {f"migrate --target {it}": [*_MIGRATE, "--target", it] for it in targets}
        commands = (ours or {"migrate": _MIGRATE}) | {"tf_upgrade_v2": _PEER}
        turns = [[self._once(it, fill) for it in commands.values()] for _ in range(self._runs)]
        for tool, costs in zip(commands, zip(*turns, strict=True), strict=True):
            yield f"`{tool}`, {name}", median(costs)

    def _first(self, command: Sequence[str | Path], fill: Callable[[Path], object]) -> Cost:
        return median(self._once(command, fill) for _ in range(self._runs))

    def _once(self, command: Sequence[str | Path], fill: Callable[[Path], object]) -> Cost:
        """With a fresh project, and no cache."""
        for folder in (self._project, self._cache):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        fill(self._project)
        os.sync()  # Or a run that flushes its own files waits for the copy's too.
        return measure(command, self._project, self._cache)

    def _copy(self, to: Path) -> None:
        shutil.copytree(self._corpus / "tensor2tensor", to / "tensor2tensor")


_PARTS = ("corpus", "targets", "small", "cache", "growth", "large")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--runs", default=3, show_default=True, help="Report the median of this many.")
def main(parts: tuple[str, ...], runs: int) -> None:
    """Measure PARTS, or all of them. Needs Linux and the `test` extra."""
    # As an install leaves it, even where Python is told to write no bytecode.
    for package in ("tfcodemod", "tfcodemod.transforms"):
        compileall.compile_dir(importlib.import_module(package).__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus")
        install = ["install", "--quiet", "--no-deps", "--no-compile", f"--target={corpus}", _CORPUS]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
        bench = Bench(Path(scratch), corpus, runs)
        click.echo("| Run | Wall, s | CPU, s | Peak memory, MB |\n|---|--:|--:|--:|")
        for part in parts or _PARTS:
            for name, cost in getattr(bench, part)():
                click.echo(f"| {name} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.megabytes:.0f} |")


main()
