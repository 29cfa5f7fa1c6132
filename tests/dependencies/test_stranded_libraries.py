"""A library that cannot work on the current stack is reported at its import, and no other."""

import pytest

from tests.golden_cases import migrate


def reported(folder, main, rule="stranded-library", **others):
    for path, text in {"main.py": main, **others}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    findings, _ = migrate(folder, select=(rule,))
    return [(found.path, found.place.line) for found in findings if found.rule == rule]


@pytest.mark.parametrize(
    ("main", "line"),
    [
        ("import tensorflow_addons as tfa\ntfa.rnn.NASCell(8)\n", 1),
        ("import os, tflearn.layers\n", 1),
        ("from keras_contrib.layers import CRF, PELU\n", 1),
        ("from prettytensor import *\n", 1),
        ("def train():\n    from stable_baselines import PPO2\n", 2),
        ("try:\n    import tflearn\nexcept ImportError:\n    raise SystemExit('get tflearn')\n", 2),
        ("import sonnet as snt\nclass Net(snt.AbstractModule): pass\n", 1),
        ("from tensorlayer.layers import DenseLayer\n", 1),
        ("import sonnet, tensorflow as tf\nsonnet.Linear(2)(tf.placeholder('float'))\n", 1),
        ("from rl.agents.dqn import DQNAgent\n", 1),
    ],
)
def test_import_is_reported(tmp_path, main, line):
    assert reported(tmp_path, main) == [("main.py", line)]


@pytest.mark.parametrize(
    "main",
    [
        "import sonnet as snt\nclass Net(snt.Module): pass\nsnt.nets.MLP([2])\n",
        "import imgaug, tensorflow_hub, torch\n",
        "import tensorlayer.layers as layers\nlayers.Dense(2)\n",
        "import stable_baselines3, rl, vis\n",
        "from bert import BertModelLayer\n",
        "try:\n    import tensorflow_addons as tfa\nexcept ImportError:\n    tfa = None\n",
        "import contextlib\nwith contextlib.suppress(ImportError):\n    import tflearn\n",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import tensorflow_addons\n",
        "import keras\nif keras.backend.backend() == 'theano':\n    import theano\n",
    ],
)
def test_working_code_is_not(tmp_path, main):
    assert reported(tmp_path, main) == []


@pytest.mark.parametrize("folder", ["tflearn", "src/tflearn", "app/third_party/tflearn"])
def test_library_that_the_project_holds_is_not(tmp_path, folder):
    files = {f"{folder}/__init__.py": "import tflearn.layers\n", f"{folder}/layers.py": ""}
    files |= {"app/__init__.py": "", "app/third_party/__init__.py": ""}
    assert reported(tmp_path, "import tflearn\n", **files) == []


def test_adapter_of_the_same_name_is_no_copy(tmp_path):
    files = {"app/__init__.py": "", "app/tflearn/__init__.py": ""}
    assert reported(tmp_path, "import tflearn\n", **files) == [("main.py", 1)]


@pytest.mark.parametrize(
    ("pin", "is_reported"), [("numpy>=1.26,<2", False), ("numpy", True), ("numpy==1.16", True)]
)
def test_pin_that_lets_a_library_work(tmp_path, pin, is_reported):
    main = "import imgaug, tensorflow as tf\ntf.placeholder('float')\n"
    assert reported(tmp_path, main, **{"requirements.txt": pin}) == [("main.py", 1)] * is_reported


@pytest.mark.parametrize(
    ("pin", "is_reported"),
    [("moviepy==1.0.3", False), ("moviepy", True), ("# moviepy<2", True), ("moviepy>=1", True)],
)
def test_pin_that_keeps_a_removed_name(tmp_path, pin, is_reported):
    main = "import moviepy.editor as editor, tensorflow as tf\ntf.placeholder(editor)\n"
    found = reported(tmp_path, main, "removed-names", **{"requirements.txt": pin})
    assert found == [("main.py", 1)] * is_reported


def test_unused_import_that_a_pin_would_keep_is_not_deleted(tmp_path):
    """On MoviePy 1, importing `editor` adds methods to its classes."""
    assert reported(tmp_path, "import moviepy.editor\nprint 1\n", "removed-names") == [
        ("main.py", 1)
    ]
    assert "import moviepy.editor" in (tmp_path / "main.py").read_text("utf-8")
