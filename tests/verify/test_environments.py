"""Which environment a project calls for, and how it is built."""

import subprocess
import sys
import zipfile

import pytest
from packaging.requirements import Requirement

from tfcodemod.engine.settings import Settings
from tfcodemod.errors import UserError
from tfcodemod.verify.environment import build
from tfcodemod.verify.environment.recipe import THIS_PYTHON, Recipe, new_recipe, old_recipe
from tfcodemod.verify.environment.requirements import read_needs
from tfcodemod.verify.environment.vintage import vintage_of
from tfcodemod.verify.migration import migrate_in_memory
from tfcodemod.verify.running.runner import Job
from tfcodemod.verify.running.sides import Code

GRAPH = "import tensorflow as tf\nprint(tf.Session(), end='')\n"
KERAS = GRAPH + "import keras\n"


def recipe(project, files, side="old", port=None):
    for path, text in files.items():
        project.write(path, text)
    code = Code(project.root, {})
    migration = migrate_in_memory(code, Settings())
    vintage = vintage_of(Job(project.root, ["python", "main.py"]), migration.project)
    needs = read_needs(code.bytes_of, ".")
    old = old_recipe(vintage, needs, []) if side == "old" else None
    new = Code(project.root, {"main.py": port.encode()}) if port else migration.migrated
    return old or new_recipe(vintage, needs, migration.packages_of(new))


@pytest.mark.parametrize(
    ("files", "python", "core"),
    [
        ({}, "3.7", "tensorflow==1.15.*"),
        ({"main.py": "import tensorflow as tf\nprint tf.Session()\n"}, "2.7", "tensorflow==1.15.*"),
        (
            {"main.py": "import runpy\nrunpy.run_path('job.py')\n", "job.py": GRAPH},
            "3.7",
            "tensorflow==1.15.*",
        ),
        ({"main.py": KERAS}, "3.7", "tensorflow==1.15.* keras==2.2.4"),
        (
            {"main.py": KERAS, "requirements.txt": "-r base.txt", "base.txt": "Keras==2.1.5 # old"},
            "3.7",
            "tensorflow==1.15.* keras<2.4,==2.1.5",
        ),
        (
            {"requirements.txt": "\ufefftensorflow-gpu==1.4.0\r\n"},
            "3.6",
            "tensorflow==1.4.*,==1.4.0",
        ),
        ({"requirements.txt": "tensorflow>=1.11"}, "3.7", "tensorflow==1.15.*,>=1.11"),
        (
            {"setup.py": "setup(install_requires=['tensorflow<1.13'])"},
            "3.6",
            "tensorflow<1.13,==1.12.*",
        ),
        (
            {"setup.py": "print 'old'\nsetup(install_requires=['tensorflow<1.13'])"},
            "3.6",
            "tensorflow<1.13,==1.12.*",
        ),
        (
            {"environment.yml": "dependencies:\n- tensorflow=1.8.0=h57681fa_0\n"},
            "3.6",
            "tensorflow<1.9,==1.8.*",
        ),
        (
            {"main.py": "import tensorflow", "requirements.txt": "tensorflow==2.3.1"},
            "3.8",
            "tensorflow==2.3.*,==2.3.1",
        ),
    ],
)
def test_the_old_side_follows_the_era_and_the_pins(project, files, python, core):
    found = recipe(project, {"main.py": GRAPH} | files)

    assert (found.python, found.core) == (python, core.split())


def test_only_well_known_imports_of_the_program_are_installed(project):
    files = {"main.py": GRAPH + "import cv2, stranger\n", "other.py": "import pandas\n"}

    assert recipe(project, files).others == ["opencv-python-headless"]


def test_the_new_side_ignores_an_old_pin_of_tensorflow(project):
    files = {"main.py": GRAPH, "requirements.txt": "tensorflow==1.15.5\nkeras==2.2.4\ntqdm\n"}

    found = recipe(project, files, "new")

    assert (found.core, found.others) == (["tensorflow"], ["tqdm"])


@pytest.mark.parametrize(
    ("port", "packages"),
    [(None, {"tensorflow", "tf-keras"}), ("import keras\n", {"tensorflow"})],
)
def test_the_new_side_has_keras_2_only_if_its_code_asks_for_it(project, port, packages):
    files = {"main.py": GRAPH + "tf.layers.dense(x, 1)\n", "requirements.txt": "keras>=3.4"}

    found = recipe(project, files, "new", port)

    assert ({Requirement(line).name for line in found.core}, found.others) == (
        packages,
        ["keras>=3.4"],
    )


def test_pins_against_tensorflow_give_way_first():
    attempts = Recipe("3.7", [], ["numpy==1.9", "tqdm==4.1"], []).attempts()

    assert list(attempts)[1:] == [["numpy", "tqdm==4.1"], ["numpy", "tqdm"]]


@pytest.fixture
def index(tmp_path, monkeypatch):
    """The user's pip settings name a folder with one package, and no other index."""
    monkeypatch.setattr(build, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with zipfile.ZipFile(tmp_path / "sample-2.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("sample.py", "")
        info = "sample-2.0.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: sample\nVersion: 2.0\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


def test_an_environment_is_built_once_from_the_users_index(index):
    wanted, first, second = Recipe(THIS_PYTHON, [], ["sample==1.0"], []), [], []

    python = build.python_for(wanted, first.append)

    subprocess.run([python, "-c", "import sample"], check=True)
    assert any("pins cannot all be met" in line for line in first)
    assert build.python_for(wanted, second.append) == python
    assert not second


def test_a_failed_build_shows_what_pip_said(index):
    with pytest.raises(UserError, match="No matching distribution found for absent"):
        build.python_for(Recipe(THIS_PYTHON, ["absent"], [], []), print)


def test_an_old_python_needs_the_extra(index, monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler", None)

    with pytest.raises(UserError, match="`verify` extra"):
        build.python_for(Recipe("3.7", [], [], []), print)
