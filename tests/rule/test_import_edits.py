"""What holds for every rule that rewrites or deletes an import."""

import pytest

from tests.projects import tfcodemod
from tests.source.trees import make

PIN = {"requirements.txt": "tensorflow==1.15.5\n"}
# For each family of rules, an import that it deletes where nothing needs the name.
DELETED = {
    "private-name": ("from tensorflow.python.ops import array_ops", "array_ops", "array_ops.ones"),
    "removed-name": ("from tensorflow import scalar_summary_op", "scalar_summary_op", ""),
    "contrib": ("from tensorflow.contrib import slim", "slim", ""),
    "contrib assignment": ("slim = tf.contrib.slim", "slim", ""),
    "keras-import": ("from keras.layers import MaxoutDenser", "MaxoutDenser", ""),
    "removed-names": ("from itertools import izip", "izip", "izip"),
    "removed-names, gone": ("import dircache", "dircache", ""),
}
BORROWINGS = {
    "by name": {"main.py": "from lender import {0}\nprint({0})\n"},
    "by attribute": {"main.py": "import lender\nprint(lender.{0})\n"},
    "by star": {"main.py": "from lender import *\nprint({0})\n"},
    "under a guard": {"main.py": "import lender\ntry:\n  lender.{0}\nexcept NameError:\n  pass\n"},
    "through a star": {"hub.py": "from lender import *\n", "main.py": "from hub import {0}\n"},
}
DELETING_RULE = """\
import ast
from tfcodemod.api import rule

@rule("no-json", nodes={ast.Import})
def no_json(node, module):
    if node.names[0].name == "json":
        yield module.safe(node, "not wanted", module.remove_statement(node))
"""


def migrated(project, text, *options, **others):
    make(project, {**PIN, "lender.py": text, **others})
    result = tfcodemod(project, "migrate", *options)
    assert result.exit_code < 2, result.output
    return (project / "lender.py").read_text()


def module_with(kind, comment=""):
    line, _, use = DELETED[kind]
    return f"import tensorflow as tf\n{line}{comment}\n\nprint(tf.placeholder, {use})\n"


@pytest.mark.parametrize("kind", DELETED)
def test_a_deleted_import_takes_its_pragma_along(kind, project):
    text = migrated(project, module_with(kind, "  # noqa: F401"))
    assert DELETED[kind][1] not in text
    assert "F401" not in text.replace("# noqa: F401  # isort: skip", "")


@pytest.mark.parametrize("way", BORROWINGS)
@pytest.mark.parametrize("kind", DELETED)
def test_a_name_that_another_module_takes_stays_bound(kind, way, project):
    name = DELETED[kind][1]
    others = {path: text.format(name) for path, text in BORROWINGS[way].items()}
    lines = migrated(project, module_with(kind), **others).splitlines()
    assert any("import " in line and line.endswith(f" {name}") for line in lines)


@pytest.fixture
def deleting(project):
    return "--rules", make(project.parent, {"rules.py": DELETING_RULE}) / "rules.py"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("import json  # NOQA\na\n", "a\n"),
        ("a\nimport json  # pylint: disable=unused-import  # type: ignore\n", "a\n"),
        ("a\nimport json  # for later # noqa: F401\n", "a\n# for later\n"),
        ("a\n# noinspection PyUnresolvedReferences\nimport json\n", "a\n"),
        ("if a:\n    import json  # noqa\n", "if a:\n    pass\n"),
        ("if a: import json  # noqa\n", "if a: pass\n"),
        ("import json; import os  # noqa\n", "import os  # noqa\n"),
    ],
)
def test_pragmas_go_and_remarks_stay(before, after, project, deleting):
    assert migrated(project, before, *deleting) == after


def test_a_users_rule_cannot_delete_a_lent_name_either(project, deleting):
    make(project, {"lender.py": "import json\n", "main.py": "print(1)\n"})
    assert "safe [no-json]" in tfcodemod(project, "check", *deleting).stdout
    make(project, {"main.py": "from lender import json\n"})
    result = tfcodemod(project, "migrate", *deleting)
    assert "Another module takes `json` from here" in result.stdout
    assert (project / "lender.py").read_text() == "import json\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "from itertools import (\n    chain,  # noqa\n    izip,  # noqa\n    imap  # why\n)\n",
            "from itertools import (\n    chain,  # noqa\n    # why\n)\n",
        ),
        ("from itertools import izip, imap, chain\n", "from itertools import chain\n"),
        (
            "from collections import Mapping, deque, Set  # noqa: F401\n",
            "from collections import deque  # noqa: F401\n"
            "from collections.abc import Mapping, Set  # noqa: F401\n",
        ),
    ],
)
def test_items_leave_a_statement(before, after, project):
    assert migrated(project, before, "--select=removed-names") == after
