"""A migrated program finds the support package in each way that it could be started before."""

import subprocess
import sys

import pytest

from tests.golden_cases import files_in, migrate
from tests.libraries.projects import copies, write
from tests.program_runner import run_program

# Python 2's `round` comes from the support package, and needs no TensorFlow.
MAIN = 'def main():\n    print "r", round(2.5)\n'
SCRIPT = MAIN + 'if __name__ == "__main__":\n    main()\n'
PRINTED = "r 3.0\n"
SETUP = "from setuptools import *\nsetup(name={!r}, {})\n"
FOUND = "packages=find_packages()"
IN_SRC = "packages=find_namespace_packages('src'), package_dir={'': 'src'}"

# The files, the module's name and the folder that this starts in.
LAYOUTS = {
    "package": ({"one/__init__.py": "", "one/train.py": SCRIPT}, "one.train", "."),
    "no main guard": ({"one/__init__.py": "", "one/train.py": MAIN + "main()\n"}, "one.train", "."),
    "inner package": (
        {"one/__init__.py": "", "one/tools/__init__.py": "", "one/tools/train.py": SCRIPT},
        "one.tools.train",
        ".",
    ),
    "plain folder in a package": (
        {"one/__init__.py": "", "one/tools/train.py": SCRIPT},
        "one.tools.train",
        ".",
    ),
    "namespace package": ({"one/train.py": SCRIPT}, "one.train", "."),
    "src": ({"src/one/__init__.py": "", "src/one/train.py": SCRIPT}, "one.train", "src"),
    "own folder of that name": ({"tf_legacy/train.py": SCRIPT}, "tf_legacy.train", "."),
    "own package of that name": (
        {"tf_legacy/__init__.py": "", "tf_legacy/python2.py": SCRIPT},
        "tf_legacy.python2",
        ".",
    ),
    "own module of that name": ({"tf_legacy.py": SCRIPT}, "tf_legacy", "."),
}
BUILDS = {
    "found": ({"one/__init__.py": "", "one/train.py": SCRIPT}, FOUND, "one.train"),
    "listed": ({"one/train.py": MAIN}, "packages=['one']", "one.train"),
    "module": ({"train.py": SCRIPT}, "py_modules=['train']", "train"),
    "namespace in src": (
        {"src/lab/one/__init__.py": "", "src/lab/one/train.py": SCRIPT},
        IN_SRC,
        "lab.one.train",
    ),
}


def migrated(folder, files):
    write(folder, files)
    assert migrate(folder)[1].left == []
    assert migrate(folder)[1].changes == []


def printed(folder, *arguments):
    result = subprocess.run(
        [sys.executable, "-B", *arguments],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def install(folder, site):
    printed(folder, "setup.py", "build_py", "--build-lib", site)


@pytest.mark.parametrize(("files", "name", "top"), LAYOUTS.values(), ids=LAYOUTS)
def test_one_copy_serves_a_script_and_python_m(files, name, top, tmp_path):
    migrated(tmp_path, files)
    assert printed(tmp_path / top, "-m", name) == PRINTED
    assert printed(tmp_path, f"{top}/{name.replace('.', '/')}.py") == PRINTED
    assert (
        len([path for path in tmp_path.rglob("python2.py") if "main" not in path.read_text()]) == 1
    )


@pytest.mark.parametrize(("files", "listing", "name"), BUILDS.values(), ids=BUILDS)
def test_installed_function_runs_as_a_console_script_calls_it(files, listing, name, tmp_path):
    migrated(tmp_path / "p", files | {"setup.py": SETUP.format("one", listing)})
    install(tmp_path / "p", tmp_path / "site")
    assert printed(tmp_path / "site", "-c", f"from {name} import main; main()") == PRINTED


def test_relative_imports_without_an_init_file(tmp_path):
    migrated(tmp_path, {"one/train.py": "from . import data\n" + SCRIPT, "one/data.py": ""})
    assert printed(tmp_path, "-m", "one.train") == PRINTED


def test_own_folder_of_that_name_is_migrated_and_imported_as_the_owners(tmp_path):
    files = {
        "tf_legacy/__init__.py": "# ours\n",
        "tf_legacy/old.py": MAIN,
        "run.py": 'from tf_legacy import old\nold.main()\nprint "r", round(2.5)\n',
    }
    migrated(tmp_path, files)
    assert printed(tmp_path, "run.py") == PRINTED * 2
    assert sorted(files_in(tmp_path / "tf_legacy")) == ["__init__.py", "old.py"]
    assert (tmp_path / "tf_legacy/__init__.py").read_text() == "# ours\n"


@pytest.mark.parametrize("is_one_run", [False, True])
def test_two_packages_share_an_environment_and_an_arg_scope(is_one_run, tmp_path):
    imports = "import tensorflow as tf\nslim = tf.contrib.slim\n"
    code = {
        "one": "def scope():\n    return slim.arg_scope([slim.max_pool2d], stride=1)\n",
        "two": "def pool():\n    return slim.flatten(slim.max_pool2d(tf.ones([1, 4, 4, 1]), 2))\n",
    }
    for name, text in code.items():
        files = {"setup.py": SETUP.format(name, FOUND), f"{name}/__init__.py": imports + text}
        write(tmp_path / "all" / name, files)
    for root in ["all"] if is_one_run else ["all/one", "all/two"]:
        migrated(tmp_path / root, {})
    for name in code:
        install(tmp_path / "all" / name, tmp_path / "site")
    main = "import one, two\nwith one.scope():\n    print(two.pool().shape)\n"
    write(tmp_path / "site", {"main.py": main})
    outcome = run_program(tmp_path / "site")
    assert outcome.stdout == "(1, 9)\n", outcome.stderr


def test_name_that_is_in_use_stays_when_the_project_gets_a_build(tmp_path):
    migrated(tmp_path, {"one/__init__.py": MAIN})
    migrated(tmp_path, {"setup.py": SETUP.format("one", FOUND), "one/more.py": MAIN})
    assert [path.name for path in tmp_path.glob("tf_legacy*")] == ["tf_legacy"]
    assert copies(tmp_path) == ["."]


def test_import_on_the_first_line_makes_way_for_its_successor(tmp_path):
    migrated(tmp_path, {"a.py": "import scipy.misc\nread = scipy.misc.imread\n"})
    new = "from tf_legacy import scipy_misc\nread = scipy_misc.imread\n"
    assert (tmp_path / "a.py").read_text() == new
