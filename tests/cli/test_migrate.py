"""Where `migrate` puts its result."""

import subprocess

import pytest

from tests.golden_cases import files_in
from tests.projects import GRAPH, LEGACY, MODEL, PROGRAM, tfcodemod

SLIM = "import tensorflow as tf\n\ny = tf.contrib.layers.{}(tf.ones([1, 2, 2, 1]), 2)\n"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    for name, text in {**LEGACY, "notes.txt": "kept\n"}.items():
        (folder / name).write_text(text)
    return folder


def piped(folder, text, *arguments):
    command = [PROGRAM, "migrate", *arguments]
    return subprocess.run(command, cwd=folder, input=text.encode(), capture_output=True)


@pytest.mark.parametrize(
    "arguments", [("project", "--output", "out"), ("--intree", "project", "--outtree", "out")]
)
def test_a_copy_is_what_migrating_in_place_gives(project, arguments):
    before = files_in(project)
    assert tfcodemod(project.parent, "migrate", *arguments).exit_code == 0
    assert files_in(project) == before
    tfcodemod(project, "migrate")
    assert files_in(project.parent / "out") == files_in(project) != before


def test_a_copy_inside_the_project_is_not_copied_into_itself(project):
    names = set(files_in(project))
    tfcodemod(project, "migrate", "--output", "out")
    assert set(files_in(project / "out")) == names


def test_a_folder_with_files_is_not_written_to(project):
    result = tfcodemod(project, "migrate", "--output", ".")
    assert result.exit_code == 2
    assert "is not empty" in result.stderr
    assert (project / "model.py").read_text() == MODEL


def test_other_files_can_be_left_behind(project):
    tfcodemod(
        project.parent, "migrate", "--intree=project", "--outtree=out", "--copyotherfiles=False"
    )
    assert set(files_in(project.parent / "out")) == set(LEGACY)


def test_one_file_and_its_report(project):
    tfcodemod(project, "migrate", "--infile", "model.py", "--outfile", "../new.py")
    assert "import tensorflow.compat.v1 as tf" in (project.parent / "new.py").read_text()
    assert (project / "model.py").read_text() == MODEL
    assert "compat-v1-import" in (project / "report.txt").read_text()


def test_files_that_share_an_output_folder_share_the_support_package(project):
    for name in ("conv2d", "fully_connected"):
        (project / f"{name}.py").write_text(SLIM.format(name))
        tfcodemod(project, "migrate", f"--infile={name}.py", f"--outfile=../out/{name}.py")
    facade = (project.parent / "out/tf_legacy/contrib_layers.py").read_text()
    assert "conv2d" in facade and "fully_connected" in facade


def test_someone_elses_report_txt_is_kept(project):
    (project / "report.txt").write_text("results\n")
    tfcodemod(project, "migrate", "--intree", ".", "--inplace")
    assert (project / "report.txt").read_text() == "results\n"
    assert "compat.v1" in (project / "model.py").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ("--infile", "model.py"),
        ("--infile", "model.py", "--outfile", "new.py", "--inplace"),
        ("--infile", "model.py", "--outtree", "out"),
        ("--intree", ".", "--inplace", "model.py"),
        ("--diff", "--output", "out"),
        ("-", "model.py"),
        ("model.py", "--stdin-filename", "model.py"),
    ],
)
def test_flags_that_contradict_each_other(project, arguments):
    before = files_in(project)
    assert tfcodemod(project, "migrate", *arguments).exit_code == 2
    assert files_in(project) == before


def test_a_pipe_keeps_line_ends_and_writes_no_file(project):
    before = files_in(project)
    result = piped(project, GRAPH.replace("\n", "\r\n"), "-")
    assert result.returncode == 0
    assert result.stdout.startswith(b"import tensorflow.compat.v1 as tf\r\n")
    assert files_in(project) == before


def test_a_pipe_takes_its_era_from_the_project(project):
    helper = "import tensorflow as tf\n\n\ndef build():\n    return tf.nn.dropout(1.0, 0.9)\n"
    assert piped(project, helper, "-").stdout == helper.encode()
    assert b"compat.v1" in piped(project, helper, "-", "--stdin-filename", "model.py").stdout


def test_a_pipe_leaves_a_fix_that_needs_another_file(project):
    result = piped(project, SLIM.format("conv2d"), "-", "--stdin-filename", "new.py")
    assert result.returncode == 1
    assert b"tf.contrib.layers.conv2d" in result.stdout
    assert not (project / "tf_legacy").exists()


def test_a_pipe_gives_back_what_it_cannot_parse(project):
    result = piped(project, "def f(:\n", "-")
    assert (result.returncode, result.stdout) == (2, b"def f(:\n")
    assert b"stdin.py:1: error: cannot be parsed" in result.stderr
