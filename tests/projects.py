"""Small projects, and the command line run on them."""

import os
import shutil
import sys
import sysconfig

from click.testing import CliRunner

from tfcodemod.cli.main import main

PROGRAM = shutil.which("tfcodemod", path=sysconfig.get_path("scripts"))

MODEL = """\
import tensorflow as tf


def build():
    x = tf.placeholder(tf.float32, [None, 2])
    return tf.reduce_sum(x)
"""
TRAIN = """\
import tensorflow as tf

import model

with tf.Session() as session:
    print "loss", model.build()
"""
GRAPH = "import tensorflow as tf\n\nx = tf.placeholder(tf.float32)\n"  # It needs no other proof.
LEGACY = {"model.py": MODEL, "train.py": TRAIN}

# Rules with one finding of each kind, which stay the same as the built-in ones grow.
RULES = '''\
from tfcodemod.rule.fix import Fix, NewFile
from tfcodemod.rule.rule import rule


@rule("renamed", methods={"old"})
def renamed(call, module):
    """`old` is now `new`."""
    fix = module.rename_attribute(call.node.func, "new")
    yield module.safe(call.node, "`old` is now `new`", fix, evidence="it is called on a thing")


@rule("guessed", methods={"vague"})
def guessed(call, module):
    """`vague` is probably `exact`."""
    fix = module.rename_attribute(call.node.func, "exact")
    yield module.unsafe(call.node, "guessing that `exact` is meant", fix)


@rule("removed", methods={"gone"})
def removed(call, module):
    """`gone` has no replacement."""
    yield module.manual(call.node, f"write {module.code(call.node)} another way")


@rule("rooted", methods={"root"})
def rooted(call, module):
    """`root` is now a function, set up in a file of its own."""
    parts = [module.rename(call.node.func, "math.sqrt"), NewFile("roots/setup.py", "READY = 1\\n")]
    yield module.safe(call.node, "`root` is now `math.sqrt`", parts)


@rule("opened", methods={"open"})
def opened(call, module):
    """`open` is now `start`."""
    fix = module.rename_attribute(call.node.func, "start")
    yield module.safe(call.node, "`open` is now `start`", fix, Fix(provides=("started",)))


@rule("closed", methods={"close"})
def closed(call, module):
    """`close` is now `stop`, which goes with `start`."""
    fix = module.rename_attribute(call.node.func, "stop")
    yield module.safe(call.node, "`close` is now `stop`", fix, Fix(needs=("started",)))
'''


def tfcodemod(folder, *arguments):
    """Runs the command in this process."""
    here = os.getcwd()
    os.chdir(folder)
    try:
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    finally:
        os.chdir(here)


def rules_option(folder):
    """Puts RULES beside a project's folder."""
    file = folder.parent / "own_rules.py"
    file.write_text(RULES, "utf-8")
    return f"--rules={file}"


def python_command(code):
    return f'"{sys.executable}" -c "{code}"'
