"""A program is converted whole or not at all, whichever command asks."""

import json
import subprocess

import pytest

from tests.projects import PROGRAM, tfcodemod
from tests.source.trees import contents, make

KERAS3 = ("--target", "keras3")
MARK = "# tfcodemod: converted (keras3)"
PINS = {"requirements.txt": "tensorflow==2.15.1\n"}
LAYERS = "import tensorflow as tf\n\n\ndef dense():\n    return tf.keras.layers.Dense(2)\n"
ALONE = f"{LAYERS}\n\nprint(dense())\n"
USER = "import layers\n\nprint(layers.dense())\n"
GONE = "tf.keras.experimental.WideDeepModel(None, None)"
STOPPED = f"import tensorflow as tf\nimport layers\n\nprint(layers.dense(), {GONE})\n"
SHARED = {**PINS, "layers.py": LAYERS, "good.py": USER, "bad.py": STOPPED}


def converted(project):
    return {path.name for path in project.glob("*.py") if MARK in path.read_text()}


def on_compat(project, tmp_path):
    assert tfcodemod(project, "migrate", "--output", tmp_path / "compat").exit_code == 0
    return contents(tmp_path / "compat")


def test_a_stopped_program_gets_the_compat_result_and_the_line(project, tmp_path):
    make(project, {**PINS, "layers.py": LAYERS, "bad.py": STOPPED})
    expected = on_compat(project, tmp_path)
    result = tfcodemod(project, "migrate", *KERAS3)
    assert result.exit_code == 1
    assert contents(project) == expected
    line = (project / "bad.py").read_text().split(GONE)[0].count("\n") + 1
    assert f"bad.py stays on `compat`, stopped at bad.py:{line}." in result.output
    assert tfcodemod(project, "check").exit_code == 0


def test_programs_that_share_nothing_go_their_own_ways(project):
    make(project, {**PINS, "layers.py": LAYERS, "bad.py": STOPPED, "alone.py": ALONE})
    tfcodemod(project, "migrate", *KERAS3)
    assert converted(project) == {"alone.py"}
    assert {"keras", "tf-keras"} <= {
        line.partition(">")[0].partition("<")[0]
        for line in (project / "requirements.txt").read_text().split()
    }


def test_programs_that_share_a_changed_module_go_together(project):
    make(project, SHARED)
    result = tfcodemod(project, "migrate", *KERAS3)
    assert converted(project) == set()
    assert "`--program good.py` converts it all the same" in " ".join(result.output.split())


def test_a_named_program_is_converted_and_the_one_that_breaks_is_reported(project):
    make(project, SHARED)
    result = tfcodemod(project, "migrate", *KERAS3, "--program", "good.py")
    assert converted(project) == {"good.py", "layers.py"}
    for each in (result, tfcodemod(project, "check")):
        assert each.exit_code == 1
        assert "no longer works with `layers.py`" in " ".join(each.output.split())


def test_a_program_that_is_not_there_is_an_error(project):
    before = contents(make(project, SHARED))
    assert tfcodemod(project, "migrate", *KERAS3, "--program", "requirements.txt").exit_code == 2
    assert contents(project) == before


def test_a_function_that_nothing_runs_stops_nothing_and_stays_a_finding(project):
    make(project, {**PINS, "main.py": f"{ALONE}\n\ndef spare():\n    return {GONE}\n"})
    assert tfcodemod(project, "migrate", *KERAS3).exit_code == 1
    assert converted(project) == {"main.py"}
    assert "no converted program runs this" in tfcodemod(project, "check").output


def test_hints_alone_convert_nothing(project):
    before = contents(make(project, {"main.py": ALONE.replace("(2)", "(2, input_shape=(1,))")}))
    tfcodemod(project, "migrate", *KERAS3)
    assert contents(project) == before


def test_a_program_waits_for_its_modules_outside_the_paths(project):
    make(project, {**PINS, "layers.py": LAYERS, "good.py": USER})
    assert tfcodemod(project, "migrate", *KERAS3, "good.py").exit_code == 1
    assert converted(project) == set()
    assert tfcodemod(project, "migrate", *KERAS3).exit_code == 0
    assert converted(project) == {"good.py", "layers.py"}


def test_a_converted_program_is_left_alone_whatever_is_said_of_it(project):
    make(project, {**PINS, "main.py": ALONE})
    tfcodemod(project, "migrate", *KERAS3)
    after = contents(project)
    assert tfcodemod(project, "migrate", "--from", "tf1", "--unsafe").exit_code == 0
    assert contents(project) == after


def test_the_default_target_says_what_could_go_further(project):
    make(project, {**PINS, "main.py": ALONE})
    assert "1 program could go further, to plain Keras 3" in tfcodemod(project, "check").output


def test_check_has_a_finding_until_the_program_is_converted(project):
    make(project, {**PINS, "main.py": ALONE})
    tfcodemod(project, "migrate")
    result = tfcodemod(project, "check", *KERAS3, "--format", "json")
    assert result.exit_code == 1
    (program,) = json.loads(result.stdout)["programs"]
    assert (program["conversion"], program["converts"]) == ("keras3", True)
    tfcodemod(project, "migrate", *KERAS3)
    assert tfcodemod(project, "check", *KERAS3).exit_code == 0


def test_support_files_go_with_the_last_use_and_come_back_with_undo(project):
    text = "import keras\n\nkeras.Sequential([keras.layers.Dense(1)]).compile('adam', 'mse')\n"
    make(project, {"requirements.txt": "keras==2.2.4\ntensorflow==1.15.5\n", "main.py": text})
    tfcodemod(project, "migrate")
    before = contents(project)
    assert "tf_legacy/keras_standalone.py" in before
    tfcodemod(project, "migrate", *KERAS3, "--modern")
    assert set(contents(project)) == {"main.py", "requirements.txt"}
    assert tfcodemod(project, "undo").exit_code == 0
    assert contents(project) == before


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("    ", "\t").rstrip("\n").encode(),
    ],
    ids=["CRLF", "byte order mark", "tabs and no final newline"],
)
def test_a_file_stays_as_it_was_saved(project, tmp_path, saved):
    clean = make(tmp_path / "clean", {**PINS, "main.py": ALONE})
    for folder in (clean, make(project, {**PINS, "main.py": saved(ALONE)})):
        assert tfcodemod(folder, "migrate", *KERAS3).exit_code == 0
    assert (project / "main.py").read_bytes() == saved((clean / "main.py").read_text())


def test_a_notebook_is_a_program(project):
    sources = ["!pip install tensorflow==2.15.1", *ALONE.split("\n\n\n")]
    cell = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    cells = [{**cell, "source": source} for source in sources]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    make(project, {"a.ipynb": json.dumps(notebook)})
    assert tfcodemod(project, "migrate", *KERAS3).exit_code == 0
    text = (project / "a.ipynb").read_text()
    assert len(json.loads(text)["cells"]) == len(cells)
    assert "return keras.layers.Dense(2)" in text
    assert [word for word in ("tf-keras", "TF_USE_LEGACY_KERAS", "tf.") if word in text] == []


def test_a_pipe_converts(project):
    command = [PROGRAM, "migrate", "-", "--from", "keras2", *KERAS3]
    result = subprocess.run(command, cwd=project, input=ALONE, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "return keras.layers.Dense(2)" in result.stdout


def test_a_pipe_leaves_a_conversion_that_needs_another_file(project):
    make(project, {**PINS, "main.py": ALONE, "good.py": USER, "layers.py": LAYERS})
    command = [PROGRAM, "migrate", "-", "--stdin-filename", "good.py", *KERAS3]
    result = subprocess.run(command, cwd=project, input=USER, capture_output=True, text=True)
    assert (result.returncode, MARK in result.stdout) == (1, False)
