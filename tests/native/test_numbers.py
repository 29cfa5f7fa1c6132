"""Each program in `programs` prints, once converted, what it printed on TensorFlow 1.15.5."""

import re
import shutil
from pathlib import Path

import pytest

from tests.golden_cases import files_in, migrate
from tests.native.converting import is_converted
from tests.program_runner import run_program

PROGRAMS = sorted(Path(__file__).with_name("programs").iterdir())
FRACTION = re.compile(r"-?\d+\.\d+")


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.name)
def test_the_numbers_stay(program, tmp_path):
    project = Path(shutil.copytree(program, tmp_path / "project"))
    findings, _ = migrate(project, target="native")
    assert [it.message for it in findings if not it.aside] == []
    assert is_converted((project / "main.py").read_text())
    assert not any(b"compat.v1" in data for data in files_in(project).values())

    result, expected = run_program(project), (program / "expected.txt").read_text()
    assert result.status == 0, result.stderr
    assert "retracing" not in result.stderr
    assert FRACTION.sub("#", result.stdout) == FRACTION.sub("#", expected)
    got, wanted = ([*map(float, FRACTION.findall(it))] for it in (result.stdout, expected))
    assert got == pytest.approx(wanted, rel=1e-4, abs=2e-4)
