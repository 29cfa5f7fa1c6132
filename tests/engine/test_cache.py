"""A run with a cache finds what a run without one finds, whatever was edited in between."""

import dataclasses

import pytest

from tfcodemod.engine import run as engine
from tfcodemod.engine.settings import Settings
from tfcodemod.engine.worker import Worker
from tfcodemod.knowledge.eras.stated import Origin

FILES = {
    "main.py": (
        "import tensorflow as tf\n\nimport arrays, exports, sizes\n\n"
        "sizes.width(tf.placeholder(tf.float32))\n"
        "array = exports.renamed()\narray.write(0, 1.0)\n"
    ),
    "arrays.py": "import tensorflow as tf\n\n\ndef make(): return tf.TensorArray(tf.float32, 1)\n",
    "exports.py": "from arrays import make as renamed\n",
    "sizes.py": "def width(x):\n    return x.get_shape()\n",
    "dropout.py": "import tensorflow as tf\n\ntf.nn.dropout(1.0, 0.9)\n",
    "load.py": "import tensorflow as tf\n\ntf.MetaGraphDef.FromString(open('m.pb', 'rb').read())\n",
    "m.pb": "",
}
EDITS = {
    "its own text": ("sizes.py", "x.get_shape()", "x"),
    "a caller": ("main.py", "tf.placeholder(tf.float32)", "[tf.placeholder(tf.float32)]"),
    "a callee": ("arrays.py", "tf.TensorArray(tf.float32, 1)", "open('log')"),
    "the line that evidence names": ("arrays.py", "\n\n\n", "\n\n\n\n"),
    "a name that is handed on": ("arrays.py", "def make", "def made"),
    "what a re-export leads to": ("exports.py", "arrays import make", "io import StringIO"),
    "a rebinding": ("arrays.py", "1)\n", "1)\n\n\nmake = dict\n"),
    "an import that gives an era": ("main.py", "import arrays,", "import dropout, arrays,"),
    "a new file": ("new.py", "", "import sizes\n\n\nclass A: ...\n\n\nsizes.width(A())\n"),
    "a pin": ("requirements.txt", "", "tensorflow==1.12\n"),
    "a data file": ("m.pb", "", "\n\n\n\x01x\x12\x05Const"),
    "a syntax error": ("arrays.py", "def make()", "def make("),
}


@pytest.fixture(autouse=True)
def cached_project(project, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "LEAST_BYTES_CACHED", 0)
    monkeypatch.setenv("TFCODEMOD_CACHE_DIR", str(tmp_path / "cache"))
    for name, text in FILES.items():
        (project / name).write_text(text)


@pytest.fixture
def checked(monkeypatch):
    """The files that rules were run on."""
    paths, check = [], Worker.check
    monkeypatch.setattr(Worker, "check", lambda *given: paths.append(given[1]) or check(*given))
    return paths


def found(project, *paths, **settings):
    with engine.Run(
        project, [project / p for p in paths] or [project], Settings(**settings)
    ) as run:
        return [dataclasses.astuple(finding) for finding in run.findings], run.problems


def edit(project, name, old, new):
    text = (project / name).read_text() if old else ""
    (project / name).write_text(text.replace(old, new))


@pytest.mark.parametrize("change", EDITS)
def test_after_an_edit(project, change):
    before = found(project)
    edit(project, *EDITS[change])
    assert found(project) == found(project, cache=False) != before


@pytest.mark.parametrize("change", EDITS)
def test_after_an_edit_and_a_run_on_one_file(project, change):
    found(project)
    edit(project, *EDITS[change])
    found(project, "dropout.py")
    assert found(project) == found(project, cache=False)


def test_settings_count(project):
    everything = found(project)
    for settings in ({"stated": (Origin("", "tf1"),)}, {"select": ("get-shape",)}):
        assert found(project, **settings) == found(project, cache=False, **settings) != everything


def test_only_what_an_edit_can_reach_is_checked_again(project, checked):
    found(project)
    checked.clear()
    edit(project, "dropout.py", "0.9", "0.8")
    found(project)
    assert checked == ["dropout.py", "load.py"]  # which reads a data file


def test_an_edit_beside_what_was_read_reaches_no_further(project, checked):
    edit(project, "main.py", "tf.placeholder(tf.float32)", "[tf.placeholder(tf.float32)]")
    found(project)
    checked.clear()
    edit(project, "main.py", "sizes\n\n", "sizes\n\nother = abs(-1)\n")
    found(project)
    assert checked == ["load.py", "main.py"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"get-shape", b"get-shade"),
    ],
)
def test_a_damaged_cache_is_ignored_and_mended(project, tmp_path, checked, damage):
    expected = found(project)
    (file,) = (tmp_path / "cache").rglob("*.sqlite")
    file.write_bytes(damage(file.read_bytes()))
    assert found(project) == expected
    checked.clear()
    assert found(project) == expected
    assert checked == ["load.py"]


def test_a_cache_that_cannot_be_written_is_done_without(project, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert found(project) == found(project, cache=False)


def test_any_number_of_jobs_finds_the_same(project):
    assert found(project, cache=False, jobs=1) == found(project, cache=False, jobs=3)
