"""What a conversion copies is ordinary code, and no more of it than the program uses."""

import ast
import builtins
import itertools
import re

import pytest
from tfcodemod.transforms.compat.copying._facades import lines_for
from tfcodemod.transforms.compat.copying._options import OPTIONS, names_in_code
from tfcodemod.transforms.compat.copying._support_sources import (
    imports_in,
    is_helper_module,
    public_names,
    support_modules,
    text_of,
)
from tfcodemod.transforms.compat.copying._trimming import trimmed
from tfcodemod.transforms.compat.libraries._catalog import facades, look_up
from tfcodemod.transforms.native._reading.successors import KEPT

from tests.golden_cases import migrate
from tests.libraries.projects import write
from tests.native.converting import convert, is_converted
from tests.program_runner import run_program
from tfcodemod.names.dotted import loads_tensorflow
from tfcodemod.source.support_files import stamped

OLD_OR_PRIVATE = re.compile(
    r"compat\.v1|tf_keras|TF_USE_LEGACY_KERAS|keras\.src|tensorflow\.python|__internal__"
    r"|tensorflow_addons|tensorflow_estimator|tf_slim|\b(tf|keras)\.(\w+\.)*_[a-z]"
)
ALLOWED_STORES = {
    "command_line": ["flags.FLAGS"],  # the program sets one of its own flags
    "text_processors": ["sys.modules"],  # adds the old names of its module, for old pickles
}
SCOPES = """\
import tensorflow as tf

with tf.variable_scope("net"):
    w = tf.get_variable("w", [], initializer=tf.constant_initializer(2.0))
step = tf.train.AdamOptimizer(0.5).minimize(w * w, tf.train.get_or_create_global_step())
saver = tf.train.Saver()
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    sess.run(step)
    saver.restore(sess, saver.save(sess, "./model"))
    print("%.2f" % sess.run(w))
"""
LATER = """\
from tf_legacy import store

with store.variable_scope(None, "net", reuse=store.AUTO_REUSE):
    print(store.get_variable("w", [2]).name)
"""


def kept_facade_members():
    """Of the old libraries that a converted program can go on using."""
    spaces = facades().values()
    names = (f"{space.name}.{member}" for space in spaces for member in space.members)
    symbols = (look_up(it) for it in names if it.removeprefix("tensorflow.").startswith(KEPT))
    return {it.spelled.rpartition(".")[2]: it for it in symbols if it.member and not it.is_missing}


def copied_by_conversions():
    modules = ["whole_shapes", "flag_values", "lazy_losses"]
    modules += {it.replacement.support_module for it in kept_facade_members().values()} - {None}
    for name in support_modules():
        modules += [name] * (is_helper_module(name) or not loads_tensorflow(f"tf_legacy.{name}"))
    for name in modules:
        modules += imports_in(text_of(name)).keys() - {*modules}
    return sorted(set(modules))


def patches_in(tree):
    """Stores into anything that was imported."""
    imported = {
        (alias.asname or alias.name).partition(".")[0]
        for alias in ast.walk(tree)
        if isinstance(alias, ast.alias)
    }
    for node in ast.walk(tree):
        is_set = isinstance(node, ast.Call) and ast.unparse(node.func) == "setattr"
        if is_set or (
            isinstance(node, ast.Attribute | ast.Subscript) and type(node.ctx) is not ast.Load
        ):
            target = ast.unparse(node.args[0] if is_set else node.value)
            if target.partition(".")[0] in imported:
                yield target


def test_the_loaders_count_as_copied():
    assert {"mnist", "text_processors", "hparams", "store"} <= set(copied_by_conversions())
    assert not OLD_OR_PRIVATE.search("\n".join(lines_for(kept_facade_members(), ())))


def test_patches_are_seen():
    tree = ast.parse("import keras\nkeras.Model.fit = 1\nsetattr(keras.ops, 'x', 1)\nown.x = 1")
    assert sorted(patches_in(tree)) == ["keras.Model", "keras.ops"]


@pytest.mark.parametrize("module", copied_by_conversions())
def test_a_helper_has_nothing_old_private_or_patched(module):
    tree = ast.parse(text_of(module))
    assert not OLD_OR_PRIVATE.findall(ast.unparse(tree))
    imports = [it for it in ast.walk(tree) if isinstance(it, ast.Import | ast.ImportFrom)]
    foreign = [ast.unparse(it) for it in imports if not getattr(it, "level", 0)]
    assert not [line for line in foreign if re.search(r"[ .](_[a-z]|src\b|v1\b)", line)]
    assert list(patches_in(tree)) == ALLOWED_STORES.get(module, [])


@pytest.mark.parametrize("module", OPTIONS)
def test_any_options_can_go(module):
    for count in range(len(OPTIONS[module]) + 1):
        for options in itertools.combinations(OPTIONS[module], count):
            idle = set().union(*options)
            tree = ast.parse(trimmed([module], set(public_names(module)) - idle, idle))
            nodes = list(ast.walk(tree))
            names = [it for it in nodes if isinstance(it, ast.Name)]
            read = {it.id for it in names}
            bound = {it.id for it in names if isinstance(it.ctx, ast.Store)}
            bound |= {
                getattr(it, field, None) for it in nodes for field in ("arg", "name", "asname")
            }
            assert read <= bound | {*vars(builtins)}
            assert idle.isdisjoint(names_in_code(tree))


def test_an_option_is_copied_once_it_is_used(tmp_path):
    text, _ = convert(tmp_path, SCOPES)
    store = tmp_path / "tf_legacy/store.py"
    assert is_converted(text) and run_program(tmp_path).stdout == "1.50\n"
    assert sum(it.read_text().count("\n") for it in store.parent.glob("*.py")) < 200
    assert "reuse" not in store.read_text()

    (tmp_path / "main.py").write_text(LATER)
    migrate(tmp_path)
    assert run_program(tmp_path).stdout == "net/w:0\n"

    copied = store.read_text()
    (tmp_path / "main.py").write_text(text)
    migrate(tmp_path)
    assert store.read_text() == copied


def test_each_copy_has_the_options_of_modules_in_other_folders(tmp_path):
    model = (
        "import tensorflow as tf\nsizes = tf.contrib.training.HParams(n=1)\ndef weight():\n"
        "  with tf.variable_scope('net', reuse=False):\n"
        "    return tf.get_variable('w', initializer=[1.5])\n"
    )
    main = (
        "import sys\nimport tensorflow as tf\nsys.path.insert(0, 'src')\nimport model\n"
        "w = model.weight()\nsess = tf.Session()\nsess.run(tf.global_variables_initializer())\n"
        "print(sess.run(tf.trainable_variables())[0])\n"
    )
    other = "import model\nif __name__ == '__main__':\n  print(model)\n"
    files = {"main.py": main, "src/model.py": model, "src/other.py": other}
    assert is_converted(convert(tmp_path, files, program=(str(tmp_path / "main.py"),))[0])
    copies = [it.read_text() for it in tmp_path.rglob("store.py")]
    assert len(copies) == 2 and all("reuse" in it for it in copies)


def test_an_edited_helper_that_lacks_an_option_is_reported(tmp_path):
    convert(tmp_path, SCOPES)
    store = tmp_path / "tf_legacy/store.py"
    store.write_text(store.read_text() + "# mine\n")
    (tmp_path / "later.py").write_text(LATER.replace(", reuse=store.AUTO_REUSE", ""))
    findings, _ = migrate(tmp_path)
    assert any("this edited file lacks" in it.message for it in findings)
    assert store.read_text().endswith("# mine\n")


def test_a_helper_that_has_since_moved_stays_where_a_program_has_it(tmp_path):
    files = {
        "main.py": "# tfcodemod: converted (keras3)\nimport keras\n"
        "from tf_legacy import keras_layers\nkeras_layers.Moved()\n",
        "tf_legacy/__init__.py": stamped(text_of("__init__")),
        "tf_legacy/keras_layers.py": stamped('"""Layers."""\n\n\nclass Moved(dict):\n    pass\n'),
    }
    write(tmp_path, files)
    assert migrate(tmp_path, target="keras3")[1].changes == []
