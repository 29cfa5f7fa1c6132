"""What a program gives in a plain run. This shares no code with `verify`, which it judges."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import h5py
import numpy as np
from PIL import Image

from tests.program_runner import run_program

# Of the largest number in the same line or array. Less than this, rounding does as well.
SMALLEST_CHANGE = 1e-4
_NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?|\bnan\b|\binf\b")
_DURATION = re.compile(r"time [\d.]+")
_LOGGED = re.compile(r"^INFO:(?:root:|tensorflow:(?=step))(.*)", re.MULTILINE)

Results = list[np.ndarray]


def results_of(project: Path, program: str) -> Results | None:
    """All numbers that it prints, logs and writes as `main.py`. None if it fails."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(project, Path(scratch, "project")))
        (folder / "main.py").write_text(program)
        given = set(folder.iterdir())
        outcome = run_program(folder)
        if outcome.status:
            return None
        text = "\n".join([_DURATION.sub("", outcome.stdout), *_LOGGED.findall(outcome.stderr)])
        written = sorted(set(folder.iterdir()) - given)
        return [*_numbers(text), *(array for file in written for array in _arrays(file))]


def have_changed(right: Results, other: Results) -> bool:
    if [array.shape for array in right] != [array.shape for array in other]:
        return True
    return not all(
        np.allclose(a, b, rtol=0, atol=SMALLEST_CHANGE * np.abs(a).max(initial=0))
        for a, b in zip(right, other, strict=True)
    )


def _numbers(text: str) -> Results:
    return [np.array(_NUMBER.findall(line), float) for line in text.splitlines()]


def _arrays(file: Path) -> Iterator[np.ndarray]:
    if file.suffix in (".csv", ".json", ".log"):
        yield from _numbers(file.read_text())
    elif file.suffix == ".npy":
        yield np.load(file)
    elif file.suffix == ".npz":
        yield from np.load(file).values()
    elif file.suffix == ".png":
        yield np.asarray(Image.open(file), float)
    elif file.suffix == ".h5":
        with h5py.File(file) as content:
            yield from (array[()] for array in content.values())
    elif ".data-" in file.suffix:  # A checkpoint of float32 has them end to end.
        yield np.fromfile(file, "<f4")
