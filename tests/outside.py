"""The programs that tests need and pip does not install. A test skips where one is missing."""

import os
import shutil
from pathlib import Path

import pytest

_CONDA = "micromamba create --prefix ENV --channel conda-forge"
_HOW_TO_GET = {
    "actionlint": f"{_CONDA} actionlint shellcheck, and put ENV/bin on PATH",
    "bash": "apt-get install bash",
    "chromium": "apt-get install chromium, or playwright install chromium",
    "git": "apt-get install git",
    "git-lfs": "apt-get install git-lfs",
    "micromamba": "see https://mamba.readthedocs.io",
    "pipenv": "pipx install pipenv",
    "poetry": "pipx install poetry",
    "uv": "pipx install uv",
    "TFCODEMOD_PY27_PYTHON": f"{_CONDA} python=2.7, and set it to ENV/bin/python",
    "TFCODEMOD_TF1_PYTHON": f"{_CONDA} python=3.7 pip; there, pip install tensorflow==1.15.5 "
    "keras==2.2.4 'protobuf<3.21' 'h5py<3'; and set it to ENV/bin/python",
}


def need(name, *elsewhere):
    """The program on PATH, or the one that the variable `name` gives, or one of `elsewhere`."""
    how = _HOW_TO_GET[name]
    for candidate in (os.environ.get(name, name), *elsewhere):
        if found := shutil.which(candidate):
            return Path(found)
    pytest.skip(f"needs {name}. To get it: {how}")
