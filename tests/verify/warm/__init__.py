"""Interpreters for `verify` that pay for the import of TensorFlow only once.

`python -m tests.verify.warm PYTHON FOLDER` makes FOLDER/python, for `--old-python` or
`--new-python`. Its servers end when FOLDER is removed. All their runs have one hash seed.
"""

import contextlib
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path


def make(python: Path, folder: Path) -> Path:
    words = [sys.executable, "-IS", Path(__file__).with_name("client.py"), python, folder]
    script = folder / "python"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    script.chmod(0o755)
    return script


@contextlib.contextmanager
def warm(python: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield make(python, Path(folder))
