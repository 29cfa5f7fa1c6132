"""Rules get the same answers about a program before and after its migration."""

import pytest

from tests.golden_cases import migrate
from tests.libraries.projects import write

ASKING = '''
from tfcodemod.api import rule

@rule("ask", methods={"ask"})
def ask(call, module):
    """Says what the argument is."""
    [argument] = call.node.args
    kind, [value] = module.kind_of(argument).value, module.values_of(argument)
    yield module.manual(call.node, f"{kind} {value.name} {module.name_of(argument.func)}")
'''
SLIM = "import tensorflow.contrib.slim as slim\n"
PROGRAMS = {
    "slim": (SLIM, "slim.conv2d(0, 1, 1)", "tensor"),
    "member": ("from tensorflow.contrib.layers import flatten\n", "flatten(0)", "tensor"),
    "through another module": ("from common import slim\n", "slim.flatten(0)", "tensor"),
    "cell": ("import tensorflow as tf\n", "tf.contrib.rnn.LSTMBlockCell(1)", "object"),
    "estimator": ("import tensorflow as tf\n", "tf.estimator.RunConfig()", "object"),
    "optimizer by star": (
        "from keras.models import *\nfrom keras.optimizers import *\nSequential()\n",
        "Adam()",
        "object",
    ),
}
SETUP = {"setup.py": "from setuptools import setup\nsetup(name='zoo', py_modules=['main'])\n"}


@pytest.mark.parametrize("packaging", [{}, SETUP], ids=["plain", "named"])
@pytest.mark.parametrize(("imports", "code", "kind"), PROGRAMS.values(), ids=PROGRAMS)
def test_answers_outlive_the_migration(imports, code, kind, packaging, tmp_path):
    files = {"main.py": f"{imports}print.ask({code})\n", "common.py": SLIM, **packaging}
    write(tmp_path, {"asking.py": ASKING})
    write(tmp_path / "p", files | {"requirements.txt": "tensorflow==1.15.5\n"})

    def answer_and_changes():
        findings, outcome = migrate(tmp_path / "p", rules=(str(tmp_path / "asking.py"),))
        return [found.message for found in findings if found.rule == "ask"], outcome.changes

    [before], changes = answer_and_changes()
    assert before.startswith(f"{kind} ")
    assert any("tf_legacy" in change.path for change in changes)
    assert answer_and_changes() == ([before], [])
