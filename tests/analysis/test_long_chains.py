"""The short cuts that keep long chains linear lose nothing that a rule needs."""

from tests.golden_cases import migrate

HEAD = "import tensorflow as tf\nx = tf.placeholder(tf.float32)\n"


def test_release_test_in_a_late_arm_guards_all_arms_after_it(tmp_path):
    tests = [f"x == {n}" for n in range(60)]
    tests[30] = "tf.__version__ < '1'"
    arms = "".join(f"elif {test}:\n    tf.mul(x, x)\n" for test in tests)
    (tmp_path / "main.py").write_text(f"{HEAD}if not x:\n    pass\n{arms}", "utf-8")
    findings, _ = migrate(tmp_path, select=("removed-name",))
    lines = [found.place.line for found in findings if found.rule == "removed-name"]
    assert lines == [6 + 2 * arm for arm in range(30)]


def test_value_is_followed_through_a_few_modules_and_lost_in_a_long_chain(tmp_path):
    module = "import m{1}\ndef f{0}(a):\n    a.write(0, 1)\n    return m{1}.f{1}(a)\n"
    for n in range(40):
        (tmp_path / f"m{n}.py").write_text(module.format(n, n + 1), "utf-8")
    main = f"{HEAD}import m0\nm0.f0(tf.TensorArray(tf.float32, 1))\n"
    (tmp_path / "main.py").write_text(main, "utf-8")
    findings, _ = migrate(tmp_path, select=("tensorarray-write",))
    paths = {found.path for found in findings}
    assert {f"m{n}.py" for n in range(10)} <= paths
    assert "m39.py" not in paths
