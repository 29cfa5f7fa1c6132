import subprocess
import sys
from pathlib import Path

import pytest

from tests.source.trees import make

TEST = "from tests.outside import need\n\ndef test_it():\n    need('git')\n"


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--no-skips"], 1)])
def test_a_missing_program_skips_with_advice_but_fails_in_ci(options, status, project):
    make(project, {"test_it.py": TEST})
    command = [sys.executable, "-m", "pytest", "-rfs", "-p", "tests.conftest", *options]
    environment = {"PATH": str(project), "PYTHONPATH": str(Path(__file__).parents[1])}
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    assert done.returncode == status
    assert "needs git. To get it: apt-get install git" in done.stdout
