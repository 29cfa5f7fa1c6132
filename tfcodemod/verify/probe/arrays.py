"""Summarises the arrays in the files that a run wrote, with the libraries that wrote them.

Unlike the rest of the package, this runs after the program, as a process of its own. It reads a
list of formats and paths on standard input, and appends a line for each to the file it is given.
"""

import importlib
import json
import re
import sys

from . import summary

MYPY = False
if MYPY:
    from .hints import Any, Iterator

# Keras lays these out anew in each version.
_BOOKKEEPING = re.compile(
    r"_CHECKPOINTABLE_OBJECT_GRAPH|OBJECT_CONFIG_JSON|\.OPTIMIZER_SLOT|^keras_api/"
    r"|optimizer.*/\.ATTRIBUTES/|^optimizer_weights/"
)


def _numpy(path):
    # type: (str) -> Iterator[tuple[str, Any]]
    content = importlib.import_module("numpy").load(path, allow_pickle=False)
    for name in sorted(content.files) if hasattr(content, "files") else [""]:
        array = content[name] if name else content
        for field in array.dtype.names or [""]:
            yield (name + " " + field).strip(), array[field] if field else array


def _image(path):
    # type: (str) -> Iterator[tuple[str, Any]]
    image = importlib.import_module("PIL.Image").open(path)
    if "matplotlib" in image.info.get("Software", "").lower():
        raise ValueError("Each version of Matplotlib draws a chart in its own way.")
    for frame in range(getattr(image, "n_frames", 1)):
        image.seek(frame)
        pixels = image.convert("RGBA") if image.mode == "P" else image
        yield "frame %d" % frame, importlib.import_module("numpy").asarray(pixels).astype("f4")


def _hdf5(path):
    # type: (str) -> Iterator[tuple[str, Any]]
    with importlib.import_module("h5py").File(path, "r") as content:
        names = []  # type: list[str]
        content.visit(names.append)
        for name in sorted(names):
            if hasattr(content[name], "dtype") and not _BOOKKEEPING.search(name):
                yield name, content[name][()]


def _checkpoint(path):
    # type: (str) -> Iterator[tuple[str, Any]]
    train = importlib.import_module("tensorflow").train
    load = getattr(train, "load_checkpoint", None) or train.NewCheckpointReader
    reader = load(path[: -len(".index")])
    for name in sorted(reader.get_variable_to_shape_map()):
        if not _BOOKKEEPING.search(name):
            yield name, reader.get_tensor(name)


_READERS = {"numpy": _numpy, "image": _image, "hdf5": _hdf5, "checkpoint": _checkpoint}


def main():
    # type: () -> None
    for form, path in json.load(sys.stdin):
        try:
            values = [summary.summarise(name, array) for name, array in _READERS[form](path)]
        except Exception:  # The answer names the file as one that was not compared.
            continue
        with open(sys.argv[1], "a") as answers:
            answers.write(json.dumps([path, values]) + "\n")


if __name__ == "__main__":
    main()
