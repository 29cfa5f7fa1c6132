from typing import NamedTuple

import pytest

from tests.projects import LEGACY, tfcodemod
from tests.source.trees import contents, make

# Its migration edits files and adds others.
TREE = {**LEGACY, "layers.py": "import tensorflow as tf\ntf.contrib.slim.flatten(tf.ones(2))\n"}


class States(NamedTuple):
    old: dict
    new: dict


@pytest.fixture(scope="session")
def states(tmp_path_factory):
    folder = make(tmp_path_factory.mktemp("states") / "project", TREE)
    old = contents(folder)
    assert tfcodemod(folder, "migrate").exit_code == 0
    return States(old, contents(folder))


@pytest.fixture
def legacy(project):
    return make(project, TREE)
