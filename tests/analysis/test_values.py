"""What a name refers to and what kind a value has. Each case asks about the argument of `ask`."""

import pytest

from tfcodemod.analysis.values.kinds import Kind
from tfcodemod.engine.run import Run
from tfcodemod.engine.settings import Settings

HELPERS = """\
import tensorflow as flow
from tensorflow import nn as network

def made():
    return flow.TensorArray(flow.float32, 1), "text"

class Base:
    def __init__(self, given):
        self.given = given
"""
ASKING = """\
from tfcodemod.api import rule

@rule("ask", calls={"builtins.ascii"})
def ask(call, module):
    node = call.argument(0)
    yield module.manual(node, module.name_of(node), evidence=module.kind_of(node).value)
"""


@pytest.fixture
def ask(project, tmp_path):
    def answer(code):
        (tmp_path / "rules.py").write_text(ASKING)
        (project / "helpers.py").write_text(HELPERS)
        (project / "main.py").write_text(code.replace("ask(", "ascii("))
        settings = Settings(rules=(str(tmp_path / "rules.py"),), select=("ask",))
        with Run(project, [project], settings) as run:
            (finding,) = run.findings
        return finding.message, Kind(finding.evidence)

    return answer


@pytest.mark.parametrize(
    "code",
    [
        "import tensorflow as tfw\nask(tfw.nn.relu)",
        "import tensorflow.compat.v1 as tf\nask(tf.nn.relu)",
        "from tensorflow.nn import relu as r\nask(r)",
        "import tensorflow as tf\nnn = tf.nn\ndef f():\n    ask(nn.relu)",
        "from helpers import *\nask(network.relu)",
        "import helpers\nask(helpers.flow.nn.relu)",
        "try:\n    import tensorflow as tf\nexcept ImportError:\n    tf = None\nask(tf.nn.relu)",
        "import tensorflow as tf\n[tf for tf in 'ab']\nask(tf.nn.relu)",
    ],
)
def test_ways_to_name_one_function(ask, code):
    assert ask(code)[0] == "tensorflow.nn.relu"


@pytest.mark.parametrize("source", [".activate", "zoo.activate"])
def test_a_package_hands_on_what_it_imports_from_itself(ask, project, source):
    (project / "zoo").mkdir()
    (project / "zoo/__init__.py").write_text(f"from {source} import activate\n")
    (project / "zoo/activate.py").write_text("from tensorflow.nn import relu as activate\n")
    assert ask("from zoo import activate\nask(activate)")[0] == "tensorflow.nn.relu"


@pytest.mark.parametrize(
    "code",
    [
        "import tensorflow as tf\ndef f(tf):\n    ask(tf.nn.relu)",
        "import tensorflow as tf\ntf = {}\nask(tf.nn.relu)",
        "import tensorflow as tf\ndef f():\n    ask(tf.nn.relu)\n    tf = 1",
        "ask(tf.nn.relu)",
    ],
)
def test_another_tf_is_not_tensorflow(ask, code):
    assert ask(code)[0] == ""


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("x = [1]\nx = tf.ones(2)\nask(x)", Kind.TENSOR),
        ("x = [1]\nask(x)\nx = tf.ones(2)", Kind.LIST),
        ("x = [1]\nif input():\n    x = tf.ones(2)\nask(x)", Kind.UNKNOWN),
        ("x = tf.ones(2)\nfor _ in 'ab':\n    ask(x)\n    x = [1]", Kind.UNKNOWN),
        ("x = None\nif input():\n    x = tf.ones(2)\nask(x)", Kind.TENSOR),
        ("array, text = made()\nask(array)", Kind.TENSOR_ARRAY),
        ("array, text = made()\nask(text)", Kind.STRING),
        ("def f(a, b):\n    ask(b)\nf(1, b=tf.Session())", Kind.SESSION),
        ("def f(a):\n    ask(a)\nf(tf.ones(2))\nf('text')", Kind.UNKNOWN),
        ("def f(a):\n    ask(a)", Kind.UNKNOWN),
        ("@wrapper\ndef f(a):\n    ask(a)\nf(1)", Kind.UNKNOWN),
        ("@tf.function(jit_compile=True)\ndef f(a):\n    ask(a)\nf(tf.ones(2))", Kind.TENSOR),
        ("def f():\n    x = tf.Variable(1)\n    return lambda: ask(x)", Kind.VARIABLE),
        ("class A(Base):\n    def f(self):\n        ask(self.given)\nA(tf.ones(2))", Kind.TENSOR),
        ("ask(tf.data.Dataset.range(3).batch(2).repeat())", Kind.DATASET),
        ("ask(tf.keras.layers.Dense(1)(tf.keras.Input([2])))", Kind.KERAS_TENSOR),
        ("ask(tf.ones(2).shape[0])", Kind.DIMENSION),
        ("def f(n):\n    return f(n - 1) if n else tf.ones(2)\nask(f(3))", Kind.TENSOR),
        ("x0 = tf.ones(2)\n" + "x0 = x0 + 1\n" * 5000 + "ask(x0)", Kind.TENSOR),
    ],
    ids=lambda value: str(value)[:40],
)
def test_kinds(ask, code, kind):
    assert ask(f"import tensorflow as tf\nfrom helpers import Base, made\n{code}")[1] is kind
