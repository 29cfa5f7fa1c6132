import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def tf1_python():
    python = os.environ.get("TFCODEMOD_TF1_PYTHON")
    if not python:
        pytest.skip("TFCODEMOD_TF1_PYTHON does not name a Python with TensorFlow 1.15.5")
    return Path(python)
