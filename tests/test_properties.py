"""What holds for any program, tried on seeded mixtures of statements in varied layouts."""

import ast
import io
import re
import tempfile
import tokenize
from collections import Counter
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.golden_cases import migrate

# TF is the alias and LOCAL a variable. A line may be broken at each ~.
OLD = [
    "LOCAL = TF.placeholder(~TF.float32,~[None, 2])",
    "LOCAL = TF.ones([2])\nprint(~LOCAL~.get_shape()~.as_list())",
    "LOCAL = TF.TensorArray(TF.float32,~2)\nLOCAL.write(~0,~1.0~)\nprint(LOCAL.stack())",
    "LOCAL = (TF.data.Dataset.range(3)~.make_one_shot_iterator()~.get_next())",
    "LOCAL = TF.data.Dataset.from_tensor_slices([[1]])\nTF.layers.dense(~LOCAL,~1)",
    "LOCAL = TF.constant(1)\nprint(~LOCAL~.SerializeToString())",
    "LOCAL = TF.concat(~1,~[TF.mul(~[[1]],~2), [[1]]]~)",
    "LOCAL = TF.contrib.layers.fully_connected(~TF.ones([1, 2]),~3)",
    "LOCAL = TF.keras.optimizers.SGD(~lr=0.1,~decay=0.1~)",
    "import numpy\nLOCAL = numpy.zeros(~2,~numpy.float~)",
]
HARMLESS = [
    "LOCAL = open('log',~'w')\nLOCAL.write(~'tf.contrib'~)",
    "LOCAL = TF.nn.relu(~TF.ones([2])~)",
    "LOCAL = TF.train.Example()\nLOCAL.SerializeToString(~)",
    "LOCAL = f'{1 / 2!r:>{9}} x.get_shape()'",
    "LOCAL = [size~for size in range(3)]",
]
layouts = st.fixed_dictionaries(
    {
        "alias": st.sampled_from(["tf", "flow", "tf1", "É"]),
        "local": st.sampled_from(["value", "x", "größe", "dataset", "inputs"]),
        "gap": st.sampled_from([" ", "\n", "  # note\n        ", " \\\n"]),
        "indent": st.sampled_from(["    ", "\t", "  "]),
        "line_end": st.sampled_from(["\n", "\r\n"]),
        "mark": st.sampled_from(["", "\ufeff"]),
        "last": st.sampled_from(["", "\n", "  # end"]),
    }
)
programs = st.lists(st.sampled_from(OLD + HARMLESS), min_size=1, max_size=5)
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def written(statements, alias, local, gap, indent, line_end, mark, last):
    body = "\n".join(statements).replace("\n", f"  # step\n{indent}").replace("~", gap)
    text = f"# head\nimport tensorflow as TF  # import\n\n\ndef main():\n{indent}{body}{last}"
    return (
        mark + text.replace("TF", alias).replace("LOCAL", local).replace("\n", line_end)
    ).encode()


def migrated(data):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "main.py")
        file.write_bytes(data)
        findings, _ = migrate(file.parent)
        once = file.read_bytes()
        return findings, once, migrate(file.parent)[1].changes


def comments(data):
    tokens = tokenize.tokenize(io.BytesIO(data).readline)
    return Counter(token.string for token in tokens if token.type == tokenize.COMMENT)


@seeded
@given(programs, layouts)
def test_the_output_parses_keeps_its_comments_and_line_ends_and_is_final(statements, layout):
    data = written(statements, **layout)
    _, once, second_changes = migrated(data)
    assert ast.parse(once).body
    assert comments(data) <= comments(once)
    assert set(re.findall(rb"\r?\n", once)) == {layout["line_end"].encode()}
    assert second_changes == []


@seeded
@given(st.lists(st.sampled_from(HARMLESS), min_size=1), layouts)
def test_a_file_without_findings_is_untouched(statements, layout):
    data = written(statements, **layout)
    assert migrated(data) == ([], data, [])


@seeded
@given(programs, layouts, layouts)
def test_names_and_layout_do_not_change_what_is_fixed(statements, one, other):
    first, second = (migrated(written(statements, **layout))[0] for layout in (one, other))
    assert Counter((f.rule, f.grade) for f in first) == Counter((f.rule, f.grade) for f in second)
