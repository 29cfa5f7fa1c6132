"""Functions of `keras.utils` that give what they gave in Keras 2."""

import os
import tarfile
import zipfile
from typing import Any
from urllib.parse import urlsplit

import keras
import numpy as np


def get_file(
    fname: Any = None,
    origin: str = "",
    untar: bool = False,
    md5_hash: str | None = None,
    file_hash: str | None = None,
    cache_subdir: Any = "datasets",
    hash_algorithm: str = "auto",
    extract: bool = False,
    archive_format: str | None = "auto",
    cache_dir: Any = None,
) -> str:
    """Unpacks an archive beside it. Keras 3 makes a further folder, and takes no path as a name."""
    name = os.fspath(fname or os.path.basename(urlsplit(origin).path))
    name = name.removesuffix(".tar.gz") + ".tar.gz" if untar else name
    folder, file = os.path.split(os.path.join(cache_subdir, name))
    checks = md5_hash, file_hash, folder, hash_algorithm
    path: str = keras.utils.get_file(file, origin, False, *checks, cache_dir=cache_dir)
    cache = os.path.join(os.path.expanduser(cache_dir or "~/.keras"), cache_subdir)
    home = cache if os.path.isabs(name) else path.removesuffix(name)
    result = path.removesuffix(".tar.gz") if untar else path
    if not os.path.exists(result) or (extract and archive_format and not untar):
        if tarfile.is_tarfile(path):
            with tarfile.open(path) as packed:
                packed.extractall(home, filter="data")
        elif zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as zipped:
                zipped.extractall(home)
    return result


def normalize(x: Any, axis: int = -1, order: Any = 2) -> Any:
    """A table stays a table, a list becomes an array, and flat data one row."""
    lengths = np.linalg.norm(x, order, axis, keepdims=True)
    return x / np.atleast_2d(lengths + (lengths == 0))
