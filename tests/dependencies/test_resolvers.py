"""The real resolvers accept what a migration leaves, for each target. Nothing is installed."""

import json
import os
import re
import subprocess
import sys

import pytest
import yaml
from packaging.version import Version
from tfcodemod.transforms.targets import TARGETS

from tests.outside import need
from tests.projects import tfcodemod
from tests.source.trees import make

PROGRAM = """\
from keras.layers import Dense
from keras.models import Sequential

print(Sequential([Dense(1, input_shape=(2,))]).count_params())
"""
PIP = {
    "requirements.txt": "-c pins/limits\n-r pins/base\nKeras==2.2.4\nsix==1.11.0\n",
    "pins/base": 'tensorflow-gpu==1.15 ; python_version < "3.8"\nenum34==1.1.6\n',
    "pins/limits": "numpy<1.17\nprotobuf<3.21\nh5py<3\ntensorflow<2\n",
}
UV = {
    "pyproject.toml": """\
[project]
name = "a"
version = "1"
requires-python = ">=3.6"
dependencies = ["keras==2.2.4", "tensorflow==1.15; python_version < '3.8'", "tensorflow-hub==0.7"]

[tool.uv]
constraint-dependencies = ["protobuf<3.21"]
""",
}
POETRY = {
    "pyproject.toml": """\
[tool.poetry]
package-mode = false

[tool.poetry.dependencies]
python = "~2.7 || ^3.6"
keras = "2.2.4"
numpy = "^1.16"
tensorflow = { version = "^1.14 || ~2.0", optional = true }
tensorflow-gpu = { version = "^1.14", optional = true, python = "<3.8" }
h5py = [{ version = "2.9", python = "<3" }, { version = "2.10", python = ">=3" }]

[tool.poetry.extras]
cpu = ["tensorflow"]
gpu = ["tensorflow-gpu"]
""",
}
PIPENV = {
    "Pipfile": """\
[packages]
keras = "==2.2.4"
tensorflow = { version = "==1.15", markers = "python_version < '3.8'" }

[requires]
python_version = "3.6"
""",
}
CONDA = {
    "environment.yml": """\
channels:
  - conda-forge
dependencies:
  - python=3.6.10=h8356626_1011_cpython
  - pip=19.1
  - numpy=1.16.4=py36h95a1406_0
  - tqdm=4.32
  - tensorflow-gpu=1.15
  - keras=2.2.4
  - pip:
    - -r more.txt
""",
    "more.txt": "protobuf==3.11\n",
}


@pytest.fixture(scope="module")
def caches(tmp_path_factory):
    folder = tmp_path_factory.mktemp("caches")
    names = ("POETRY_CACHE_DIR", "PIPENV_CACHE_DIR", "WORKON_HOME")
    return {name: str(folder / name) for name in names} | {"PIPENV_IGNORE_VIRTUALENVS": "1"}


@pytest.fixture
def run(caches):
    def in_folder(folder, *command):
        environment = os.environ | caches
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return in_folder


def migrated(tmp_path, files):
    """A folder for each different result of the targets."""
    results = {}
    for target in TARGETS:
        folder = make(tmp_path / target, {"main.py": PROGRAM, ".git/HEAD": "", **files})
        ran = tfcodemod(folder, "migrate", f"--target={target}", "--from=keras2")
        assert ran.exit_code < 2 and "[requirements]" not in ran.output, ran.output
        results[tuple((folder / name).read_text() for name in files)] = folder
    return results.values()


def assert_runs(folder, versions):
    """`versions` are those that were resolved, by package."""
    assert Version(versions["tensorflow"]) >= Version("2.22")
    is_on_keras_2 = re.search("tf_keras|LEGACY_KERAS", (folder / "main.py").read_text())
    assert ("tf-keras" in versions) == bool(is_on_keras_2)


def compiled(run, folder, file, python):
    text = run(folder, need("uv"), "pip", "compile", file, f"--python-version={python}")
    return dict(re.findall(r"(?m)^([\w-]+)==(\S+)", text))


def locked(file):
    return dict(re.findall(r'(?m)^name = "(.*)"\nversion = "(.*)"', file.read_text()))


def test_pip(tmp_path, run):
    """What is installed for these tests satisfies pip, which spares it the downloads."""
    for folder in migrated(tmp_path, PIP):
        command = ["-m", "pip", "install", "--dry-run", "--no-index", "-r", "requirements.txt"]
        assert "satisfied: tensorflow>=2.22" in run(folder, sys.executable, *command)
        for python in ("3.11", "3.14"):
            assert_runs(folder, compiled(run, folder, "requirements.txt", python))


def test_uv(tmp_path, run):
    for folder in migrated(tmp_path, UV):
        run(folder, need("uv"), "lock", f"--python={sys.executable}")
        versions = locked(folder / "uv.lock")
        assert Version(versions["tensorflow"]) >= Version("2.22")
        assert Version(versions["setuptools"]) < Version("82")  # It has `pkg_resources`.


def test_poetry(tmp_path, run):
    for folder in migrated(tmp_path, POETRY):
        run(folder, need("poetry"), "lock")
        assert_runs(folder, locked(folder / "poetry.lock"))
        assert 'gpu = ["tensorflow"]' in (folder / "poetry.lock").read_text()


def test_pipenv(tmp_path, run):
    for folder in migrated(tmp_path, PIPENV):
        run(folder, need("pipenv"), "lock", f"--python={sys.executable}")
        packages = json.loads((folder / "Pipfile.lock").read_text())["default"]
        assert_runs(folder, {name: it["version"].lstrip("=") for name, it in packages.items()})


def test_micromamba(tmp_path, run):
    for folder in migrated(tmp_path, CONDA):
        command = ["create", "--dry-run", "--json", "--yes", "--prefix=./env"]
        plan = run(folder, need("micromamba"), *command, "--file=environment.yml")
        links = json.JSONDecoder().raw_decode(plan)[0]["actions"]["LINK"]
        (python,) = (link["version"] for link in links if link["name"] == "python")
        listed = yaml.safe_load((folder / "environment.yml").read_text())["dependencies"]
        (of_pip,) = (item["pip"] for item in listed if isinstance(item, dict))
        (folder / "pip.in").write_text("\n".join(of_pip))
        assert_runs(folder, compiled(run, folder, "pip.in", python))
