"""However a migration is split into runs, commits and clones, it ends as one whole run does."""

import random

import pytest

from tests.evidence.conftest import Tree

DROPOUT = {
    "app/main.py": "import tensorflow as tf\nfrom lib import net\nprint(net.thin(tf.ones(1)))\n",
    "lib/net.py": "import tensorflow as tf\n\n\ndef thin(x):\n    return tf.nn.dropout(x, 0.9)\n",
}
PROJECTS = {
    "python 2": {
        "app/__init__.py": "",
        "app/main.py": "from lib import util\nprint 'half', util.half([1, 2, 3]), 7 / 2\n",
        "lib/__init__.py": "",
        "lib/util.py": "def half(xs):\n    return len(xs) / 2, map(abs, xs), round(2.5)\n",
    },
    "only a pin": {
        "requirements.txt": "tensorflow==1.15.5\n",
        **DROPOUT,
        "lib/table.py": "import pandas as pd\nprint(pd.get_dummies(pd.Series(['a'])))\n",
    },
    "only dates": DROPOUT,
    "before 1.0": {
        "requirements.txt": "tensorflow==0.12.1\nnumpy==1.11\n",
        "app/main.py": "import tensorflow as tf\nfrom lib import net\n"
        "x = tf.placeholder(tf.float32, [4, 2])\nprint tf.mul(net.joined(x, x), 2).get_shape()\n",
        "lib/net.py": "import numpy as np\nimport tensorflow as tf\n\n\ndef joined(a, b):\n"
        "    axis = np.int(3 / 2)\n    return tf.contrib.layers.flatten(tf.concat(1, [a, b]))\n",
    },
    "standalone Keras": {
        "requirements.txt": "tensorflow==1.15.5\nkeras==2.3.1\n",
        "app/main.py": "from keras.optimizers import SGD\nfrom lib import net\n"
        "net.build().compile(SGD(lr=0.1), 'mse')\n",
        "lib/net.py": "from keras.layers import LSTM\nfrom keras.models import Sequential\n\n\n"
        "def build():\n    return Sequential([LSTM(2, input_shape=(3, 1))])\n",
    },
    "early Keras on TensorFlow 2": {
        "requirements.txt": "tensorflow==2.3.1\n",
        "app/main.py": "from tensorflow import keras\nfrom lib import net\n"
        "net.build().compile(keras.optimizers.RMSprop(), 'mse')\n",
        "lib/net.py": "from tensorflow import keras\n\n\n"
        "def build():\n    return keras.Sequential([keras.layers.Masking()])\n",
    },
}
PATHS = ["app", "lib", "requirements.txt", "app/main.py"]
RULES = "python tf1 core keras libraries dependencies python2-print compat-v1-import".split()
SEEDS = range(10)


def partial_run(tree, rng):
    paths = [path for path in PATHS if (tree.root / path).exists()]
    paths = rng.sample(paths, rng.choice([0, 1, 1, 2]))
    option = rng.choice(["--select", "--select", "--ignore"] + [None] * 3 * bool(paths))
    rules = [option, ",".join(rng.sample(RULES, rng.randint(1, 2)))] if option else []
    return ["migrate", *paths, *rules]


def statements(tree):
    """Lines that are added at one place stand in the order of their runs."""
    return {name: sorted(filter(None, data.splitlines())) for name, data in tree.files().items()}


def split_migration(files, seed, folder):
    rng = random.Random(seed)
    tree, steps = Tree(folder / f"split{seed}").write(files).commit("2018-01-01"), []
    for _ in range(rng.randint(1, 4)):
        steps.append(partial_run(tree, rng))
        assert tree.run(*steps[-1]).exit_code < 2, steps
        tree = rng.choice([tree.commit, tree.clone])() if rng.random() < 0.7 else tree
    tree.run("migrate")
    return tree.clone(), steps


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_the_end_is_that_of_one_whole_run_or_check_fails(files, tmp_path):
    whole = Tree(tmp_path / "whole").write(files).commit("2018-01-01")
    assert whole.run("migrate").exit_code == 0
    finished = 0
    for seed in SEEDS:
        tree, steps = split_migration(files, seed, tmp_path)
        if tree.run("check").exit_code != 1:
            assert statements(tree) == statements(whole), steps
            assert not (tree.root / ".tfcodemod-pending").exists()
            finished += 1
    assert finished > len(SEEDS) / 2, "`check` must not get by on failing"
