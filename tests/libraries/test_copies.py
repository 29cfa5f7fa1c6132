"""Where the support package goes, and what a later run does to it."""

import pytest

from tests.golden_cases import files_in
from tests.libraries.projects import AS_SCRIPT, FLATTENS, POOLS, copies, migrated
from tests.program_runner import run_program

ADDS_PATH = "import sys\nsys.path.insert(0, {!r})\n"
LAYOUTS = {
    "flat": ({"train.py": "import model" + AS_SCRIPT, "model.py": FLATTENS}, ["."]),
    "package": ({"zoo/__init__.py": "", "zoo/nets/__init__.py": FLATTENS}, ["."]),
    "src": ({"src/zoo/__init__.py": FLATTENS}, ["src"]),
    "single scripts": ({"a/run.py": FLATTENS + AS_SCRIPT, "b/run.py": POOLS + AS_SCRIPT}, ["."]),
    "separate scripts": (
        {
            "a/run.py": FLATTENS + AS_SCRIPT,
            "a/requirements.txt": "",
            "b/run.py": "import model" + AS_SCRIPT,
            "b/model.py": POOLS,
        },
        ["a", "b"],
    ),
    "folder without __init__": (
        {"train.py": "from nets import model" + AS_SCRIPT, "nets/model.py": FLATTENS},
        ["."],
    ),
    "library put on the path": (
        {
            "tools/train.py": ADDS_PATH.format("lib") + "import nets" + AS_SCRIPT,
            "lib/nets/__init__.py": FLATTENS,
        },
        ["lib"],
    ),
    "scripts in a folder that has an __init__": (
        {
            "src/__init__.py": "",
            "src/train.py": "from nets import Net" + AS_SCRIPT,
            "src/nets/__init__.py": "from .small import Net\n",
            "src/nets/small.py": FLATTENS + "class Net: ...\n",
        },
        ["src"],
    ),
    "imported by a computed name": (
        {
            "src/train.py": "import importlib\nimportlib.import_module(input())" + AS_SCRIPT,
            "src/models/__init__.py": "",
            "src/models/small.py": FLATTENS,
        },
        ["src"],
    ),
}


@pytest.mark.parametrize(("files", "folders"), LAYOUTS.values(), ids=LAYOUTS)
def test_package_lies_where_its_users_import_from(files, folders, tmp_path):
    assert migrated(tmp_path, files) == []
    assert copies(tmp_path) == folders


def test_separate_programs_get_only_what_each_uses(tmp_path):
    migrated(tmp_path, LAYOUTS["separate scripts"][0])
    assert not (tmp_path / "a/tf_legacy/pooling.py").exists()
    assert (tmp_path / "b/tf_legacy/pooling.py").exists()


@pytest.mark.parametrize("namesakes", [{}, {"old/model.py": ""}], ids=["known", "ambiguous"])
def test_first_copy_on_the_path_serves_the_whole_program(namesakes, tmp_path):
    script = FLATTENS + ADDS_PATH.format("lib") + "import model" + AS_SCRIPT
    migrated(tmp_path, {"tools/train.py": script, "lib/model.py": POOLS, **namesakes})
    assert "max_pool2d" in (tmp_path / "tf_legacy/contrib_layers.py").read_text()


def test_copy_of_a_script_that_runs_other_files_serves_those_too(tmp_path):
    script = FLATTENS + "import runpy\nrunpy.run_path(input())" + AS_SCRIPT
    migrated(tmp_path, {"run.py": script, "models/a/main.py": POOLS + AS_SCRIPT})
    assert "max_pool2d" in (tmp_path / "tf_legacy/contrib_layers.py").read_text()


@pytest.mark.parametrize("opening", ["", '"""Zoo."""\nfrom __future__ import division'])
@pytest.mark.parametrize("own_import", ["from zoo import scopes", "from . import scopes"])
def test_root_that_is_a_package_works_from_the_folder_above(opening, own_import, tmp_path):
    files = {
        "__init__.py": opening,
        "scopes.py": "from tensorflow.contrib.framework import arg_scope\n",
        "model.py": f"{own_import}\n{POOLS}"
        "with scopes.arg_scope([pool], stride=1):\n"
        "    print(pool(tf.ones([1, 4, 4, 1]), 2).shape)\n",
    }
    assert migrated(tmp_path / "zoo", files) == []
    once = files_in(tmp_path)
    assert migrated(tmp_path / "zoo", {}) == []
    assert files_in(tmp_path) == once
    (tmp_path / "main.py").write_text("import zoo.model\n")
    outcome = run_program(tmp_path)
    assert outcome.stdout == "(1, 3, 3, 1)\n", outcome.stderr


def test_root_with_an_idle_init_file_keeps_it(tmp_path):
    migrated(tmp_path, {"__init__.py": "", "model.py": FLATTENS, "run.py": "import model"})
    assert (tmp_path / "__init__.py").read_text() == ""


def test_later_run_adds_what_is_new_and_keeps_the_owners_edits(tmp_path):
    migrated(tmp_path, {"a.py": FLATTENS})
    package = tmp_path / "tf_legacy"
    for path in package.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n") + b"# edited")
    edited = files_in(package)

    left = migrated(tmp_path, {"b.py": POOLS})

    now = files_in(package)
    facade = now.pop("contrib_layers.py")
    assert facade == edited.pop("contrib_layers.py") + b"\r\nfrom .pooling import max_pool2d\r\n"
    assert now.pop("pooling.py")
    assert now == edited
    assert sorted(f.path for f in left) == [f"tf_legacy/{name}" for name in sorted(edited)]


def test_deleted_support_module_is_not_brought_back_while_the_facade_has_its_own(tmp_path):
    migrated(tmp_path, {"a.py": FLATTENS})
    (tmp_path / "tf_legacy/plain_layers.py").unlink()
    migrated(tmp_path, {"tf_legacy/contrib_layers.py": "def flatten(inputs):\n    return inputs\n"})
    assert not (tmp_path / "tf_legacy/plain_layers.py").exists()


def test_name_without_replacement_is_reported_until_the_owner_supplies_it(tmp_path):
    code = "from tensorflow.contrib import layers\n\nlayers.flatten(layers.gdn(0))\n"
    for files in ({"a.py": code}, {}):
        [left] = migrated(tmp_path, files)
        assert "`tf.contrib.layers.gdn` has no replacement" in left.message
    facade = (tmp_path / "tf_legacy/contrib_layers.py").read_text()
    assert migrated(tmp_path, {"tf_legacy/contrib_layers.py": facade + "gdn = abs\n"}) == []
