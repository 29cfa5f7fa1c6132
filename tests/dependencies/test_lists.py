"""What becomes of markers, Pythons, extras, includes and commands in each kind of list."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.specifiers import SpecifierSet
from tfcodemod.transforms.dependencies._changes import changes_to
from tfcodemod.transforms.dependencies._lists.pin import Pin, PinList, plain

from tests.dependencies.test_old_pins import NEW, migrated
from tests.projects import GRAPH, tfcodemod
from tests.source.trees import make

POETRY = "[tool.poetry.dependencies]\n"
NOW = f'{POETRY}python = "^3.10"\n'
MOVED = 'tensorflow = ">=2.22"\ntf-keras = "*"\n'
CONDA = "dependencies:\n  - python=3.11\n"
TO_PIP = f"    - {NEW}\n    - tf-keras\n"
REWRITES = {
    "requirements.txt": [
        ('tensorflow==1.15; python_version<"3.8"  # why\n', f"{NEW}  # why\ntf-keras\n"),
        ("tensorflow; python_version<'3.8'\n", "tensorflow\ntf-keras\n"),
        ("tensorflow==1.15 ; python_version<'3.11'\n", f"{NEW}\ntf-keras\n"),
        (
            "tensorflow==1.15 ; os_name == 'nt' and python_version < '3.8'\n",
            f"{NEW} ; os_name == 'nt'\ntf-keras\n",
        ),
        (
            "tensorflow==1.15; python_version=='2.7' or (python_version<'3.8' and os_name=='nt')\n",
            f"{NEW}\ntf-keras\n",
        ),
        (
            "tensorflow==1.15; python_version<'3.8'\ntensorflow==2.5; python_version>='3.8'\n",
            f"{NEW}; python_version>='3.8'\ntf-keras\n",
        ),
        (
            "tensorflow==1.14; python_version<'3'\ntensorflow==1.15; python_version=='3.7'\n",
            f"{NEW}\ntf-keras\n",
        ),
        (
            "tensorflow<2\nnumpy<1.17; python_version<'3'\nnumpy; python_version>='3'\n"
            "enum34; python_version<'3.4'\nscipy==1.2; python_version<'3.8'\n",
            f"{NEW}\ntf-keras\nnumpy<1.17; python_version<'3'\nnumpy; python_version>='3'\n"
            "enum34; python_version<'3.4'\nscipy>=1.13\n",
        ),
        (
            "tensorflow<2\ntensorflow-hub==0.7\n",
            f"{NEW}\nsetuptools<82\ntf-keras\ntensorflow-hub>=0.16\n",
        ),
        (
            "tensorflow<2\ntensorflow-hub\nsetuptools==70.0\n",
            f"{NEW}\ntf-keras\ntensorflow-hub\nsetuptools==70.0\n",
        ),
        ("tensorflow<2\nkeras-nightly==2.5.0.dev1\n", f"{NEW}\ntf-keras\n"),
    ],
    "pyproject.toml": [
        (f'{POETRY}python = "^3.6"\ntensorflow = "^1.14 || ~2.1"\n', NOW + MOVED),
        (
            f'{POETRY}python = "^3.6"\nnumpy = "^1.16"\ntensorflow = "1.15"\n',
            f'{POETRY}python = ">=3.10,<3.13"\nnumpy = "^1.16"\n{MOVED}',
        ),
        (f'{POETRY}tensorflow = ">=1.12 <2"\n', NOW + MOVED),
        (f'{POETRY}python = "~2.7 || ^3.5"\ntensorflow = [\n{{version = "1.14"}}]\n', NOW + MOVED),
        (
            f'{POETRY}python = ">=3.7,<3.12"\ntensorflow = "1.15"\n',
            f'{POETRY}python = ">=3.10,<3.12"\n{MOVED}',
        ),
        (
            f'{NOW}tensorflow = {{ python = "<3.8", version = "1.15", extras = ["and-cuda"] }}\n',
            f'{NOW}tensorflow = {{ version = ">=2.22", extras = ["and-cuda"] }}\ntf-keras = "*"\n',
        ),
        (
            f'{NOW}tensorflow = {{ version = "1.15", platform = "linux" }}\n'
            'tensorflow-macos = { version = "1.15", platform = "darwin" }\n',
            f'{NOW}tensorflow = {{ version = ">=2.22" }}\ntf-keras = "*"\n',
        ),
        (
            f'{NOW}six = "*"\n[tool.poetry.dependencies.tensorflow-gpu]\nversion = "^1.14"\n',
            f'{NOW}six = "*"\ntf-keras = "*"\n'
            '[tool.poetry.dependencies.tensorflow]\nversion = ">=2.22"\n',
        ),
        (
            f'{NOW}tensorflow-gpu = {{ version = "1.15", optional = true }}\n'
            '[tool.poetry.extras]\ngpu = ["tensorflow-gpu"]\n',
            f'{NOW}tensorflow = {{ version = ">=2.22", optional = true }}\n'
            'tf-keras = { version = "*", optional = true }\n'
            '[tool.poetry.extras]\ngpu = ["tf-keras", "tensorflow"]\n',
        ),
        (
            f'{NOW}tensorflow = "1.15"\ntensorflow-gpu = {{ version = "1.15", optional = true }}\n'
            '[tool.poetry.extras]\ngpu = ["tensorflow-gpu"]\n',
            f"{NOW}{MOVED}[tool.poetry.extras]\ngpu = []\n",
        ),
        (
            '[project]\nrequires-python = ">=3.6"\n'
            'dependencies = ["tensorflow<2; python_version < \\"3.8\\""]\n',
            f'[project]\nrequires-python = ">=3.10"\ndependencies = ["tf-keras", "{NEW}"]\n',
        ),
    ],
    "Pipfile": [
        (
            '[packages]\ntensorflow = "==1.15"\n[requires]\npython_full_version = "3.6.8"\n',
            f'[packages]\n{MOVED}[requires]\npython_version = "3.11"\n',
        ),
    ],
    "environment.yml": [
        (f"{CONDA}  - cudatoolkit=8.\n  - tensorflow=1\n", f"{CONDA}  - pip\n  - pip:\n{TO_PIP}"),
        ("dependencies:\n  - tensorflow=1.14|1.15\n", f"{CONDA}  - pip\n  - pip:\n{TO_PIP}"),
        (
            "dependencies:\n  - python>=3.6\n  - tensorflow\n  - pip=19.1\n  - pip:\n    - -e .\n",
            f"{CONDA}  - pip>=22.3\n  - pip:\n    - -e .\n{TO_PIP}",
        ),
        (
            "dependencies:\n  - python 3.6\n  - pip:\n  - tensorflow >=1.12, <2\n  - opencv=3.4\n",
            f"{CONDA}  - pip:\n{TO_PIP}  - opencv>=3.4\n",
        ),
        (
            "dependencies:\n  - python=3.12\n  - conda-forge::h5py=2.10=py36_0\n  - tensorflow=1",
            "dependencies:\n  - python=3.12\n  - conda-forge::h5py>=3.11\n  - pip\n  - pip:\n"
            + TO_PIP,
        ),
    ],
    ".python-version": [("3.6.8\n", "3.11\n"), ("3.12\n", "3.12\n"), ("my-env\n", "my-env\n")],
    "runtime.txt": [("python-3.7.3", "python-3.11")],
}


def report_of(folder, files):
    """The findings that a migration leaves about anything but the code."""
    make(folder, {".git/HEAD": "", "model.py": GRAPH, **files})
    return [line for line in tfcodemod(folder, "migrate").stdout.splitlines() if " [" in line]


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [(path, *pair) for path, pairs in REWRITES.items() for pair in pairs],
)
def test_list_is_rewritten(tmp_path, path, before, after):
    files, left = migrated(tmp_path, {path: before}, "--from=tf1")
    assert (files[path].decode(), left) == (after, [])


def test_an_included_file_is_what_its_includer_takes_it_for(tmp_path):
    old = {
        "app/requirements.txt": "-r ../tools/requirements.txt\n-c requirements-all.txt\nsix\n",
        "app/requirements-all.txt": "tensorflow==1.15\n",
        "app/model.py": GRAPH,
        "tools/requirements.txt": "h5py<3\n",
        "tools/count.py": "print(1)\n",
        "model.py": "",
    }
    files, left = migrated(tmp_path, old)
    assert files["app/requirements.txt"].endswith(b"six\ntf-keras\n")
    assert (files["app/requirements-all.txt"].decode(), left) == (f"{NEW}\n", [])
    assert files["tools/requirements.txt"] == b"h5py>=3.11\n"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("setup.cfg", "[options]\ninstall_requires = file: base.list\n"),
        ("pyproject.toml", '[tool.setuptools.dynamic]\ndependencies = {file = ["base.list"]}\n'),
        ("environment.yml", f"{CONDA}  - pip:\n    - -r file:base.list\n"),
    ],
)
def test_other_files_include_too(tmp_path, path, text):
    files, left = migrated(tmp_path, {path: text, "base.list": "tensorflow<2\n"})
    assert (files, left) == ({path: text.encode(), "base.list": f"{NEW}\ntf-keras\n".encode()}, [])


def test_a_freeze_keeps_only_the_pins_of_what_the_code_imports_and_says_so(tmp_path):
    freeze = "absl-py==0.7\ngast==0.2.2\ngym==0.10\ntensorflow==1.15\ntornado==5.0\nwrapt==1.11\n"
    (line,) = report_of(tmp_path, {"requirements.txt": freeze, "play.py": "import gym\n"})
    assert line.startswith("requirements.txt:3:1: manual")
    assert "kept: `gym==0.10`." in line
    assert "gym==0.10\n" in (text := (tmp_path / "requirements.txt").read_text())
    assert "tornado>=5.0\n" in text
    assert tfcodemod(tmp_path, "check").exit_code == 0


def test_pins_that_install_apart_from_tensorflow_stay(tmp_path):
    files = {"requirements.txt": "tensorflow<2\ntqdm==4.31\n", "requirements-lint.txt": "a==1\n"}
    assert not report_of(tmp_path, files)


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"pyproject.toml": f'{POETRY}keras = "2.2"\n', "poetry.lock": ""}, "poetry lock --regen"),
        ({"Pipfile": '[packages]\nkeras = "*"\n', "Pipfile.lock": "{}"}, "pipenv lock"),
        ({"uv.lock": 'name = "tensorflow"\nversion = "1.15.5"\n'}, "uv lock --upgrade"),
        (
            {"requirements.txt": "#\n# This file is autogenerated by pip-compile\nkeras==2.2.4\n"},
            "pip-compile --upgrade`",
        ),
    ],
)
def test_a_lock_file_gets_its_command(tmp_path, files, command):
    (line,) = report_of(tmp_path, files)
    lock = list(files)[-1]
    assert line.startswith(f"{lock}:")
    assert f"run `{command}" in line
    assert (tmp_path / lock).read_text() == files[lock]


def test_a_list_that_conda_exported_gets_nothing_of_pips(tmp_path):
    text = "keras=2.2.4=0\nsix\n"
    assert migrated(tmp_path, {"requirements.txt": text})[0]["requirements.txt"] == text.encode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("!pip install enum34\nx", "x"),
        ("if x:\n    %pip install -q futures", "if x:\n    pass"),
        ("!pip install enum34 six futures", "!pip install six"),
        ("!pip install tensorflow-gpu tensorflow", "!pip install tf-keras tensorflow"),
        ("!pip install --no-binary sklearn six > logging", None),
        ("!pip install -qr keras --only-binary tensorflow-gpu six", None),
        ("!echo  # pip install keras", None),
        (
            "!pip install six && pip install numpy==1.16",
            '!pip install six && pip install "numpy>=1.26"',
        ),
    ],
)
def test_pip_in_a_notebook(tmp_path, before, after):
    cells = [{"cell_type": "code", "source": source} for source in (GRAPH, before)]
    report_of(tmp_path, {"a.ipynb": json.dumps({"cells": cells, "nbformat": 4})})
    assert json.loads((tmp_path / "a.ipynb").read_text())["cells"][1]["source"] == (after or before)


CLAUSES = st.tuples(
    st.sampled_from(["<", "<=", "==", ">=", ">", "~=", "!="]),
    st.sampled_from(["1.12", "1.15.5", "2.0", "2.15", "2.22.0", "2.23"]),
).map("".join)


@given(st.lists(CLAUSES, max_size=3), st.sampled_from(["", "<2.23"]))
@settings(derandomize=True, database=None, deadline=None)
def test_a_new_bound_always_admits_the_current_release(clauses, limit):
    pin = Pin("tensorflow", SpecifierSet(",".join(clauses)), (0, 0), plain)
    for change in changes_to(PinList([pin]), {"tensorflow": SpecifierSet(limit)}):
        assert "2.22.1" in SpecifierSet(change.versions)
