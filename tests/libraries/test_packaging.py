"""The build backend itself says whether a migrated project's wheel holds the support package."""

import subprocess
import sys
import zipfile

import pytest

from tests.libraries.projects import FLATTENS, migrated

SETUPTOOLS = "setuptools.build_meta"
SETUP = "from setuptools import find_packages, setup\n\nsetup(name='zoo', {})\n"
SETUP_CFG = "[metadata]\nname = zoo\n\n[options]\n"
PROJECT = '[project]\nname = "zoo"\nversion = "1"\n'
POETRY = '[tool.poetry]\nname = "zoo"\nversion = "1"\ndescription = ""\nauthors = []\n'
FLAT, IN_SRC, MODULE = "zoo/__init__.py", "src/zoo/__init__.py", "zoo.py"

WITH_SETUPTOOLS = {
    "list": (FLAT, "setup.py", SETUP.format("packages=['zoo',]")),
    "found": (FLAT, "setup.py", SETUP.format("packages=find_packages()")),
    "included": (FLAT, "setup.py", SETUP.format("packages=find_packages(include=('zoo*',))")),
    "filtered": (
        FLAT,
        "setup.py",
        SETUP.format("packages=[p for p in find_packages() if p == 'zoo']"),
    ),
    "variable": (FLAT, "setup.py", "OURS = ('zoo',)\n" + SETUP.format("packages=OURS")),
    "module": (MODULE, "setup.py", SETUP.format("py_modules=['zoo']")),
    "src": (IN_SRC, "setup.py", SETUP.format("packages=['zoo'], package_dir={'': 'src'}")),
    "cfg list": (FLAT, "setup.cfg", SETUP_CFG + "packages =\n    zoo\n"),
    "cfg line": (FLAT, "setup.cfg", SETUP_CFG + "packages = zoo"),
    "cfg included": (
        FLAT,
        "setup.cfg",
        SETUP_CFG + "packages = find:\n\n[options.packages.find]\ninclude = zoo*\n",
    ),
    "cfg module": (MODULE, "setup.cfg", SETUP_CFG + "py_modules = zoo\n"),
    "toml automatic": (FLAT, "pyproject.toml", PROJECT),
    "toml src": (IN_SRC, "pyproject.toml", PROJECT),
    "toml list": (FLAT, "pyproject.toml", PROJECT + '[tool.setuptools]\npackages = ["zoo"]\n'),
}
WITH_OTHERS = {
    "poetry": (FLAT, POETRY, "poetry.core.masonry.api"),
    "poetry src": (IN_SRC, POETRY, "poetry.core.masonry.api"),
    "hatch": (FLAT, PROJECT, "hatchling.build"),
    "hatch src": (IN_SRC, PROJECT, "hatchling.build"),
}


def built_with(backend):
    return f'\n[build-system]\nrequires = []\nbuild-backend = "{backend}"\n'


def assert_wheel_is_whole(folder, module, backend):
    build = f"import {backend} as backend; backend.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=folder, check=True)
    [wheel] = (folder / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {module.removeprefix("src/"), "tf_legacy_zoo/plain_layers.py"} <= {
            *archive.namelist()
        }


@pytest.mark.parametrize(("module", "name", "text"), WITH_SETUPTOOLS.values(), ids=WITH_SETUPTOOLS)
def test_setuptools_packages_it(module, name, text, tmp_path):
    assert migrated(tmp_path, {module: FLATTENS, name: text}) == []
    assert_wheel_is_whole(tmp_path, module, SETUPTOOLS)


@pytest.mark.parametrize(("module", "text", "backend"), WITH_OTHERS.values(), ids=WITH_OTHERS)
def test_other_backend_packages_it(module, text, backend, tmp_path):
    files = {module: FLATTENS, "pyproject.toml": text + built_with(backend)}
    assert migrated(tmp_path, files) == []
    assert_wheel_is_whole(tmp_path, module, backend)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", PROJECT + built_with("flit_core.buildapi")),
        ("setup.py", SETUP.format("**options()")),
        ("setup.cfg", SETUP_CFG),
    ],
)
def test_build_that_we_cannot_add_to_is_reported(name, text, tmp_path):
    for files in {FLAT: FLATTENS, name: text}, {}:
        [left] = migrated(tmp_path, files)
        assert (left.path, left.fix) == (name, None)


def test_script_that_only_compiles_extensions_is_left_alone(tmp_path):
    text = SETUP.format("ext_modules=[]")
    assert migrated(tmp_path, {FLAT: FLATTENS, "setup.py": text}) == []
    assert (tmp_path / "setup.py").read_text() == text


def test_setup_on_one_line_lists_it_once(tmp_path):
    text = "from setuptools import setup; setup(name='zoo', packages=['zoo'])\n"
    for files in {FLAT: FLATTENS, "setup.py": text}, {}:
        migrated(tmp_path, files)
    assert (tmp_path / "setup.py").read_text().count("tf_legacy_zoo") == 1


def test_mention_in_a_comment_does_not_count_as_listed(tmp_path):
    text = "# tf_legacy_zoo is generated\n" + SETUP.format("packages=['zoo']")
    migrated(tmp_path, {FLAT: FLATTENS, "setup.py": text})
    assert_wheel_is_whole(tmp_path, FLAT, SETUPTOOLS)
