"""Each way to install gives a program that works outside the checkout, without TensorFlow."""

import shutil
import subprocess
import venv
from pathlib import Path

import pytest

from tests.source.trees import git

CHECKOUT = Path(__file__).parent.parent
PROGRAM = "import numpy\nimport tensorflow as tf\n\nprint tf.contrib.slim.conv2d, numpy.float\n"


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def succeed(*command, cwd):
    result = run(*command, cwd=cwd)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    copy = tmp_path_factory.mktemp("repository")
    for name in ("tfcodemod", "transforms"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, copy)
    git(copy, "init")
    git(copy, "add", ".")
    git(copy, "commit", "-m.")
    return copy


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    builder, folder = venv.EnvBuilder(with_pip=True), tmp_path_factory.mktemp("venv")
    builder.create(folder)
    return Path(builder.ensure_directories(folder).bin_path)


@pytest.mark.parametrize("way", ["wheel", "editable", "git"])
def test_install(way, repository, scripts, project):
    pip = scripts / "pip"
    source = ["--editable", repository] if way == "editable" else [f"git+{repository.as_uri()}"]
    if way == "wheel":
        succeed(pip, "wheel", "--no-deps", repository, cwd=project.parent)
        source = list(project.parent.glob("*.whl"))
    succeed(pip, "uninstall", "--yes", "tfcodemod", cwd=project)
    succeed(pip, "install", *source, cwd=project)
    assert "tensorflow" not in succeed(pip, "freeze", cwd=project)

    (project / "main.py").write_text(PROGRAM)
    (project / "transforms.py").write_text("raise SystemExit('a module of the project was run')\n")
    page = run(scripts / "tfcodemod", "check", "--format=html", cwd=project)
    assert "python2-print" in page.stdout
    succeed(scripts / "tfcodemod", "migrate", cwd=project)
    assert "print(slim.conv2d, float)" in (project / "main.py").read_text()
    assert (project / "tf_legacy" / "__init__.py").exists()
