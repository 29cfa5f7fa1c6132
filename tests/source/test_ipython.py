"""A cell that IPython runs is read, and still runs in IPython once it is migrated."""

import json

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tests.projects import GRAPH, tfcodemod
from tests.source.test_notebook import document, notebook
from tests.source.trees import make

SET_UP = "import numpy as np\nfrom contextlib import nullcontext\nseen = []"
OLD = "seen.append(np.float(1))"


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    config = Config({"HistoryManager": {"enabled": False}})
    folder = str(tmp_path_factory.mktemp("ipython"))
    # With a namespace of its own, it leaves `__main__` alone.
    return InteractiveShell(config=config, ipython_dir=folder, user_ns={"__name__": "cells"})


def migrated(project, *cells):
    make(project, {".git/HEAD": "", "a.ipynb": json.dumps(document(*cells))})
    ran = tfcodemod(project, "migrate")
    saved = json.loads((project / "a.ipynb").read_text())["cells"][1:]
    return ran, ["".join(cell["source"]) for cell in saved]


@pytest.mark.parametrize(
    "cell",
    [
        f"%time for i in range(1): {OLD}",
        f"%time with nullcontext(): {OLD}  # why:",
        f"if True:\n    %time if True: {OLD}",
        f"%timeit -n 1 -r1 -q for i in range(1): {OLD}",
        f"%time --no-raise-error {OLD}",
        f"time {OLD}",
        f"time for i in range(1): {OLD}",
        f"%%timeit -n1 -r 1 {OLD}\npass",
        f">>> for i in range(1):\n...     {OLD}\n...\n>>> i",
        f"# pasted\n>>> {OLD}",
        f"    >>> a = 1\n    >>> {OLD}",
        f"In [7]: if True:\n   ...:     {OLD}",
    ],
)
def test_code_in_ipythons_syntax_is_migrated_and_runs(project, shell, cell):
    ran, cells = migrated(project, SET_UP, cell)
    assert ran.exit_code == 0, ran.output
    assert cells[1].partition("seen")[0] == cell.partition("seen")[0]
    for source in cells:
        shell.run_cell(source).raise_error()
    assert shell.user_ns["seen"] == [1.0]


def test_each_automagic_of_ipython_is_known(shell):
    names = {*shell.magics_manager.magics["line"]} - {"time", "timeit", "prun", "debug"}
    for name in sorted(names):
        assert "run_line_magic" in shell.transform_cell(f"{name} a b")
        assert [magic.text for magic in notebook(f"{name} a b").magics] == [f"{name} a b"]


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("%%python\nimport tensorflow as tf\ntf.Session()", "tensorflow.Session"),
        ("%%script python3 --out o\nfrom tensorflow.contrib import slim", "tensorflow.contrib"),
        ("%%python3\nfrom keras.layers import Dense", "keras"),
        ("%%python\nimport tensorflow.compat.v1 as tf\ntf.Session()", None),
        ("%%bash\necho tf.Session", None),
    ],
)
def test_a_cell_that_is_a_program_of_its_own_is_reported(project, cell, name):
    ran, cells = migrated(project, GRAPH, cell)
    assert cells[1] == cell
    assert ran.exit_code == bool(name)
    assert (f"a program of its own, and uses `{name}`" in ran.output) == bool(name)
