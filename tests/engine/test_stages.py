"""Each stage sees the text that the last one left."""

import json

import pytest

from tests.projects import GRAPH, tfcodemod

PRIVATE = GRAPH + "from tensorflow.python.ops import array_ops\ny = array_ops.concat(1, [x, x])\n"
CHAIN = """\
from tfcodemod.api import rule


def renaming(old, new):
    @rule(f"to-{new}", methods={old})
    def rename(call, module):
        yield module.safe(call.node, f"now {new}", module.rename_attribute(call.node.func, new))

    return rename


last, first, second = renaming("c", "d"), renaming("a", "b"), renaming("b", "c")


@rule("after-ours", calls={"tensorflow.multiply"})
def name_it(call, module):
    yield module.safe(call.node, "name it", module.add_argument(call.node, "name='product'"))


@rule("before-ours", methods={"times"})
def spell_it_the_old_way(call, module):
    yield module.safe(call.node, "say mul", module.rename_attribute(call.node.func, "mul"))


@rule("reported", methods={"d"})
def report_it(call, module):
    yield module.manual(call.node, "look at this")
"""


def migrated(project, source, *options):
    (project / "main.py").write_text(source)
    result = tfcodemod(project, "migrate", *options)
    return result, (project / "main.py").read_text()


@pytest.fixture
def chain(tmp_path):
    (tmp_path / "chain.py").write_text(CHAIN)
    return f"--rules={tmp_path / 'chain.py'}"


def test_a_later_stage_takes_up_what_an_earlier_one_wrote(project):
    result, text = migrated(project, PRIVATE)
    assert result.exit_code == 0
    assert "tf.concat(axis=1, values=[x, x])" in text
    assert "array_ops" not in text


def test_a_follow_up_that_was_not_selected_is_left_for_later(project):
    assert "tf.concat(1, [x, x])" in migrated(project, PRIVATE, "--select=private-name")[1]
    assert tfcodemod(project, "migrate").exit_code == 0
    assert "tf.concat(axis=1, values=[x, x])" in (project / "main.py").read_text()


def test_a_stage_does_not_read_its_own_output(project):
    assert migrated(project, "d = {}\nprint d.viewkeys() & {1}\n")[1].endswith("(d.keys() & {1})\n")


def test_own_rules_follow_each_other_in_any_order(project, chain):
    result, text = migrated(project, "print 1\nthing.a()\n", chain)
    assert text == "print(1)\nthing.d()\n"
    assert result.exit_code == 1
    assert "main.py:2:1: manual [reported]" in result.stdout


def test_own_rules_and_ours_follow_each_other_and_none_fires_twice(project, chain):
    text = migrated(project, GRAPH + "y = tf.times(x, 2)\n", chain)[1]
    assert text.endswith("y = tf.multiply(x, 2, name='product')\n")


def test_a_report_has_the_places_of_the_users_own_text(project):
    (project / "main.py").write_text("print 1,\n" + PRIVATE)
    found = json.loads(tfcodemod(project, "check", "--format=json", "--target=compat").stdout)
    lines = {(each["rule"], each["line"]) for each in found["findings"]}
    assert {("python2-print", 1), ("v1-behavior", 2), ("private-name", 6)} <= lines


@pytest.mark.parametrize(
    ("setting", "options", "code"),
    [("compat", [], 0), ("nothing", [], 2), ("compat", ["--target=nothing"], 2)],
)
def test_the_target_is_a_flag_and_a_setting(project, setting, options, code):
    (project / "setup.cfg").write_text(f"[tfcodemod]\ntarget = {setting}\n")
    result, text = migrated(project, GRAPH, *options)
    assert (result.exit_code, text == GRAPH) == (code, code == 2)
