"""Finds the files that a run wrote, and reads each as text, as arrays or as mere bytes."""

import contextlib
import hashlib
import json
import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from tfcodemod.verify.record import Event

MAX_TEXT_BYTES = 16 * 1024**2  # of all files together
MAX_ARRAY_FILES = 2000

_FORMATS = {
    suffix: form
    for form, suffixes in {
        "numpy": ".npy .npz",
        "image": ".png .jpg .jpeg .bmp .gif .tif .tiff .ppm .pgm .webp",
        "hdf5": ".h5 .hdf5 .hdf",
        "checkpoint": ".index",
        "bytes": ".svg .pdf .eps .pkl .pickle .p",
    }.items()
    for suffix in suffixes.split()
}
# What TensorFlow and Keras write in a layout, or under a name, that depends on their version.
_LIBRARYS = re.compile(
    r"(^|/)(checkpoint|events\.out\.tfevents\.[^/]*|plugins/profile/.*)$|\.(meta|pb|pbtxt|keras)$"
)
# The folder of a model of Keras 3.
_DESCRIPTION, _WEIGHTS = re.compile(r"(?<=/)(config|metadata)\.json$"), "model.weights.h5"
_CHECKPOINT_DATA = re.compile(r"\.data-\d{5}-of-\d{5}$")

Listing = dict[str, tuple[int, int]]


def listing(project: Path) -> Listing:
    """The size and time of each file, by which a later listing shows what was written."""
    found = {}
    for folder, _, names in os.walk(project):
        for file in (Path(folder, name) for name in names):
            if "__pycache__" not in file.parts and file.suffix != ".pyc" and file.is_file():
                status = file.stat()
                found[file.relative_to(project).as_posix()] = status.st_size, status.st_mtime_ns
    return found


def natural_order(path: str) -> list[tuple[int, str]]:
    """Puts `model-9` before `model-10`."""
    return [(len(part) * part.isdigit(), part) for part in re.split(r"(\d+)", path)]


def file_events(
    scratch: Path, project: Path, paths: list[str], python: Path, environment: Mapping[str, str]
) -> Iterator[Event]:
    """An event for each path, in the project or absolute. A checkpoint counts as one file."""
    known = set(paths)
    paths = [
        p for p in paths if (index := _CHECKPOINT_DATA.sub(".index", p)) == p or index not in known
    ]
    forms = {path: _form(path, known) for path in paths}
    wanted = [(form, str(project / path)) for path, form in forms.items() if form in _READ_BY_PROBE]
    arrays = _read_arrays(wanted[:MAX_ARRAY_FILES], scratch, python, environment)
    room = MAX_TEXT_BYTES
    for path, form in forms.items():
        file = project / path
        event: Event = {"kind": "file", "path": path, "form": form, "digest": _digest(file)}
        if str(file) in arrays:
            event["values"] = arrays[str(file)]
        elif form == "text" and (size := file.stat().st_size) <= room:
            if (text := _text(file)) is not None:
                room -= size
                event["lines"] = text.replace(str(scratch), "<scratch>").splitlines()
        yield event


_READ_BY_PROBE = frozenset(_FORMATS.values()) - {"bytes"}


def _form(path: str, written: set[str]) -> str:
    is_description = _DESCRIPTION.search(path) and _DESCRIPTION.sub(_WEIGHTS, path) in written
    if is_description or _LIBRARYS.search(path):
        return "library"
    return _FORMATS.get(Path(path).suffix.lower(), "text")


def _digest(file: Path) -> str:
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while chunk := stream.read(1024**2):
            digest.update(chunk)
    return digest.hexdigest()


def _text(file: Path) -> str | None:
    """None for what is no text, and for Keras's description of a model, which has its version."""
    try:
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return None
    if "\0" in text or "keras_version" in text:
        return None
    if file.suffix == ".json":  # Python 2 wrote keys in no order.
        with contextlib.suppress(ValueError, RecursionError):
            return json.dumps(json.loads(text), indent=0, sort_keys=True, ensure_ascii=False)
    return text


def _read_arrays(
    wanted: list[tuple[str, str]], scratch: Path, python: Path, environment: Mapping[str, str]
) -> dict[str, list[Event]]:
    """The side's own interpreter reads them, since it has the libraries that wrote them."""
    answers = scratch / "arrays"
    answers.touch()
    if wanted:
        subprocess.run(
            [python, "-m", "tfcodemod_probe.arrays", answers],
            input=json.dumps(wanted).encode(),
            cwd=scratch / "boot",
            env={**environment, "PYTHONPATH": ""},
            capture_output=True,
            check=False,
        )
    return dict(map(json.loads, answers.read_text().split("\n")[:-1]))
